"""Assignments and declarations in a shell script."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import groupby

from tree_sitter import Node

from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.scripts.shell_builtins import run_builtin
from ascmodel.options.scripts.shell_text import Chars, ShellChar, TextSpot, text_of, without_quotes
from ascmodel.options.scripts.shell_variables import ShellAssignment, ShellVariable, ShellVariables
from ascmodel.options.scripts.shell_words import ShellSource, ShellWord, WordReader, with_home

_STARTS_WITH_ATC = re.compile(r"\s*(?:\S*/)?(?:py)?atc(?:\.bin)?\s+-")


@dataclass
class OpenCall:
    function: str
    depth: int
    local: set[str]
    may_return_early: bool = False


class AssignmentReader(ABC):
    def __init__(self) -> None:
        self.variables = ShellVariables(lambda work: self._words.spend(work))
        self._words: WordReader = WordReader(self.variables.value, self._run)
        self._calls: list[OpenCall] = []

    @abstractmethod
    def _run(self, node: Node, source: ShellSource) -> None: ...

    @abstractmethod
    def _hold(self, name: str, chars: Chars, tail: TextSpot, source: ShellSource, end: int) -> None:
        """An atc command is assigned to the variable."""

    def _value(self, assignment: Node, source: ShellSource) -> Chars:
        value = assignment.child_by_field_name("value")
        chars = self._words.read(value, source) if value else []
        parts = (list(part) for _, part in groupby(chars, lambda char: char.text == ":"))
        return [char for part in parts for char in with_home(part)]

    def _declare(self, node: Node, source: ShellSource) -> None:
        """All its values are read before any is assigned."""
        keyword, variables = node.children[0].type, self.variables
        assignments = {c: self._value(c, source) for c in node.named_children if c.type == "variable_assignment"}
        others = (child for child in node.named_children if child not in assignments and child.type != "comment")
        words = list(self._words.words(others, source))
        options = "".join(word.text for word in words if word.text.startswith(("-", "+")))
        if {"f", "F", "p"} & set(options):
            return
        words = [word for word in words if not word.text.startswith(("-", "+"))]
        names = [source.text_at(each.children[0]) for each in assignments] + [word.text for word in words]
        names = [re.split(r"\+?=|\[", name)[0] for name in names]
        is_local = keyword in ("local", "declare", "typeset") and "g" not in options
        converting = set(options) & set("" if keyword == "export" else "Acilnu")
        for name in names:
            if is_local and self._calls:
                self._make_local(name)
            elif "g" in options and any(name in call.local for call in self._calls):
                converting |= {"i"}  # two variables have this name, so neither is followed
                for call in self._calls:
                    call.local.discard(name)
            variables[name] = variables[name]._replace(attributes=variables[name].attributes | converting)
        for assignment, value in assignments.items():
            self._assign(assignment, source, value)
        for word in words:
            name, equals, _ = word.text.partition("=")
            if equals and name in VARIABLES:
                value = without_quotes(word.chars)[len(name) + 1 :]
                variables.assign(name, value, ShellAssignment(word, source, node.end_byte))
            elif not word.text.isidentifier():
                run_builtin(variables, [source.word_at(node.children[0]), word])
        for name in names:
            if keyword == "export" or "x" in options:
                variables[name] = variables[name]._replace(is_exported=not {"n", "+"} & set(options))
            if keyword == "readonly" or "r" in options:
                variables[name] = variables[name]._replace(attributes=variables[name].attributes | {"r"})

    def _make_local(self, name: str) -> None:
        call, old = self._calls[-1], self.variables[name]
        if name in call.local:
            return
        if call.depth == self.variables.depth and not self.variables.is_changed_here(name):
            call.local.add(name)
        self.variables[name] = ShellVariable(None, old.attributes & {"r"}, old.is_exported)

    def _assign(self, node: Node, source: ShellSource, chars: Chars) -> None:
        target, value = node.children[0], node.child_by_field_name("value")
        name = source.text_at(target)
        is_array = value is not None and value.type == "array"
        before = self.variables.value(name)
        has_indices = is_array and re.search(r"[(\s]\[[^]]*\]\+?=", source.text_at(node))
        sets_first_item = not is_array and any(char.kind == "break" for char in before or ())
        if "$" in name.partition("[")[0]:
            self.variables.forget_all()
        if target.type != "variable_name" or has_indices or sets_first_item:
            self._run(target, source)
            self.variables.forget([name.partition("[")[0]])
            return
        is_quoted = bool(chars) and chars[-1].kind == "quote"
        chars = chars if is_array else without_quotes(chars)
        equals = node.children[1].end_byte
        if source.text[equals - 2] == "+":
            use = source.trail(equals - 1, equals, "")
            before = [ShellChar(f"${name}", use, "unknown")] if before is None else before
            gap = [ShellChar(" ", use, "break")] * bool(is_array and before and chars)
            chars = [*before, *gap, *chars]
            self._words.spend(len(chars))
        if name in VARIABLES:
            head = [*source.word_at(target).chars, ShellChar("=", source.trail(equals - 1, equals, ""))]
            word = ShellWord([*head, *chars], source.char_at(node.end_byte - 1).trail[-1])
            self.variables.assign(name, chars, ShellAssignment(word, source, node.end_byte))
            return
        self.variables.assign(name, chars)
        if not is_array and _STARTS_WITH_ATC.match(text_of(chars)):
            last = node.end_byte - 1
            inside = source.trail(last, last + 1, source.text[last])[-1]
            tail = inside._replace(end=inside.start) if is_quoted else chars[-1].trail[-1]
            self._hold(name, chars, tail, source, node.end_byte)
