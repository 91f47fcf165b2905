"""A shell script's commands, with assignments and calls followed. What a branch or a loop changes is unknown."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import dropwhile, groupby
from typing import NamedTuple

from tree_sitter import Node

from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.scripts.shell_assignments import AssignmentReader, OpenCall
from ascmodel.options.scripts.shell_builtins import forget_assigned, run_builtin, run_unseen
from ascmodel.options.scripts.shell_text import Chars, ShellChar, TextSpot, is_known, without_quotes
from ascmodel.options.scripts.shell_variables import Changes, ShellAssignment, ShellVariable
from ascmodel.options.scripts.shell_words import (
    ARGUMENTS,
    ShellSource,
    ShellWord,
    as_array,
    split_words,
    with_breaks,
)

_LOOPS = ("for_statement", "c_style_for_statement", "while_statement")
_SUBSHELLS = ("subshell", "command_substitution", "process_substitution")
_ARITHMETIC = ("arithmetic_expansion", "subscript", "postfix_expression", "ERROR")
"""Where the parser gave up, all that looks like an assignment is taken for one."""
_PRINTERS = ("echo", "printf", "which", "whereis", "type", "man", "grep", "sed")
_SHELL = re.compile(r"(?:.*/)?(?:ba|da|z)?sh")


class ShellCommand(NamedTuple):
    words: Sequence[ShellWord]
    source: ShellSource
    end: int
    """Where in the source its last word ends."""
    environment: dict[str, ShellAssignment]
    """The assignment in force for each autofuse variable."""
    statement: int
    """Where in the script the outermost statement around it starts."""
    is_only_split: bool = False
    """It is held in a variable that will be cut at blanks, where quotes and semicolons mean nothing."""


class ShellReader(AssignmentReader):
    def __init__(self, script: str) -> None:
        super().__init__()
        self.commands: list[ShellCommand] = []
        self.held: list[ShellCommand] = []
        """atc commands that are assigned to a variable. Another script may be the one that runs them."""
        self.errors: list[Node] = []
        """Where the parser gave up."""
        self._evaluated = set(re.findall(r"""(?:\beval|sh -c)\s+["']?\$\{?(\w+)""", script))
        self._functions: dict[str, list[tuple[Node, ShellSource]]] = {}
        """Several definitions, if branches decide which one holds."""
        self._perhaps_absent: set[str] = set()
        self._set_by_functions: set[str] = set()
        self._called: set[str] = set()
        self._is_rehearsal = False
        self._statement = 0
        self.source = ShellSource.of_script(script)
        root = self.source.parse()
        if root.has_error:
            self.errors = [node for node in _descendants(root) if node.is_error or node.is_missing]
        for statement in root.named_children:
            self._statement = self.source.char_at(statement.start_byte).trail[0].start
            self._run(statement, self.source)
        for name in [name for name in self._functions if name not in self._called]:
            if name not in self._called:
                self._statement = self._functions[name][0][0].start_byte
                self._perhaps(partial(self._call, name, None))

    def _run(self, node: Node, source: ShellSource) -> None:
        self._words.spend(1)
        if node.next_sibling and node.next_sibling.type == "&":
            self.variables.apart(partial(self._run_here, node, source))
        else:
            self._run_here(node, source)

    def _run_here(self, node: Node, source: ShellSource) -> None:
        children = node.named_children
        if node.type == "variable_assignment":
            self._assign(node, source, self._value(node, source))
        elif node.type == "declaration_command":
            self._declare(node, source)
        elif node.type == "command":
            self._command(node, source)
        elif node.type == "unset_command":
            run_builtin(self.variables, [source.word_at(node.children[0]), *self._words.words(children, source)])
            if source.text_at(node).split()[1:2] == ["-f"]:
                self._perhaps_absent.update(map(source.text_at, children))
        elif node.type == "function_definition":
            self._define(node, source)
        elif node.type == "list":
            self._list(node, source)
        elif node.type == "if_statement":
            self._if([node, *(child for child in children if child.type in ("elif_clause", "else_clause"))], source)
        elif node.type == "case_statement" and not any(item.child_by_field_name("fallthrough") for item in children):
            self._perhaps(*(partial(self._run, child, source) for child in children))
        elif node.type == "case_statement":
            for child in children:
                self._perhaps(partial(self._run, child, source))
        elif node.type in _LOOPS:
            self._repeat(node, source)
        elif node.type in _SUBSHELLS:
            self.variables.apart(partial(self._run_all, children, source))
        elif node.type == "pipeline":
            for child in children[:-1]:
                self.variables.apart(partial(self._run, child, source))
            self._perhaps(partial(self._run_all, children[-1:], source))  # some shells run the last part themselves
        elif node.type == "heredoc_redirect":
            self._perhaps(partial(self._run_all, children, source))  # it holds the rest of its line
        else:
            self._run_all(children, source)
            if node.type in ("expansion", "test_command", "compound_statement", *_ARITHMETIC):
                self._forget_inside(node, source.text_at(node).lstrip())

    def _forget_inside(self, node: Node, text: str) -> None:
        """What `((i++))`, `${a:=1}`, `${a:i++}` and `[[ i++ -eq 1 ]]` assign."""
        if node.type in _ARITHMETIC or text.startswith("(("):
            forget_assigned(self.variables, text)
        elif node.type == "expansion":
            self.variables.forget(re.findall(r"\$\{(\w+):?=", text))
            forget_assigned(self.variables, ",".join(re.findall(r"(?:\$\(\(|\$\{\w+:(?![-=+?]))(.*)", text)))
        elif node.type == "test_command":
            self.variables.forget(re.findall(r"(\w+)(?:\+\+|--) ", text))

    def _run_all(self, nodes: Sequence[Node], source: ShellSource) -> None:
        for node in nodes:
            self._run(node, source)

    def _perhaps(self, *branches: Callable[[], object]) -> None:
        """Follow each branch from the same start. Afterwards, what any of them changed is unknown."""
        self.variables.merge([{}, *map(self.variables.apart, branches)])

    def _list(self, node: Node, source: ShellSource) -> None:
        """In `a && b && c || d`, c runs only after b, but d may run without it."""
        first, rest = _chain(node)
        self._run(first, source)
        for _, parts in groupby(rest, lambda part: part[0]):
            self._perhaps(partial(self._run_all, [part for _, part in parts], source))

    def _if(self, clauses: Sequence[Node], source: ShellSource) -> None:
        if not clauses:
            return
        parts = [child for child in clauses[0].children if child.type not in ("elif_clause", "else_clause")]
        then = next((index for index, part in enumerate(parts) if part.type == "then"), len(parts))
        self._run_all([part for part in parts[:then] if part.is_named], source)
        body = [part for part in parts[then:] if part.is_named]
        self._perhaps(partial(self._run_all, body, source), partial(self._if, clauses[1:], source))

    def _repeat(self, node: Node, source: ShellSource) -> None:
        """One round is rehearsed, to learn what a later round may find changed."""

        def run_round() -> None:
            if variable := node.child_by_field_name("variable"):
                self.variables.forget([source.text_at(variable)])
            if node.type == "c_style_for_statement":
                forget_assigned(self.variables, source.text[node.start_byte : node.children[-1].start_byte])
            self._run_all(node.named_children, source)

        if self._is_rehearsal:
            self._lose(self.variables.apart(run_round))
            return
        counts, self._is_rehearsal = (len(self.commands), len(self.held)), True
        self._lose(self.variables.apart(run_round))
        self._is_rehearsal = False
        del self.commands[counts[0] :], self.held[counts[1] :]
        self._lose(self.variables.apart(run_round))

    def _lose(self, changes: Changes) -> None:
        """The code that made them may have been left at any place."""
        self.variables.merge([{}, changes])
        self.variables.forget(changes)

    def _hold(self, name: str, chars: Chars, tail: TextSpot, source: ShellSource, end: int) -> None:
        if all(len(char.trail) > 1 for char in chars):  # only another name for a command that is held already
            return
        if name in self._evaluated:
            commands, self.commands = self.commands, self.held
            self.variables.apart(partial(self._evaluate, chars))
            self.commands = commands
        else:
            command = self._make(list(split_words(with_breaks(chars), tail)), source, end)
            self.held.append(command._replace(is_only_split=True))

    def _command(self, node: Node, source: ShellSource) -> None:
        name = node.child_by_field_name("name")
        prefixes = [child for child in node.named_children if child.type == "variable_assignment"]
        self._run_all(node.children_by_field_name("redirect"), source)
        if name is None or name.start_byte == name.end_byte:
            self._run_all(prefixes, source)
            return
        nodes = [name, *node.children_by_field_name("argument"), *_after_redirections(node)]
        is_printer = source.text_at(name) in _PRINTERS and source.text_at(name) not in self._functions
        if is_printer and not (nodes[1:] and source.text_at(nodes[1]).startswith("-v")):
            self._run_all(nodes[1:], source)
            return
        if not (words := list(self._words.words(nodes, source))):
            self._run_all(prefixes, source)
            return
        names = [source.text_at(prefix.children[0]) for prefix in prefixes]
        before = {each: self.variables[each] for each in names}
        held = len(self.held)
        for each, prefix in zip(names, prefixes, strict=True):
            self._run(prefix, source)
            self.variables[each] = self.variables[each]._replace(is_exported=True)
        del self.held[held:]  # it is gone after this command
        self._execute(self._make(words, source, nodes[-1].end_byte))
        for each, variable in before.items():
            self.variables[each] = variable.forgotten() if words[0].text in ("export", "readonly") else variable

    def _execute(self, command: ShellCommand) -> None:
        words = list(dropwhile(lambda word: word.text in ("time", "builtin", "command"), command.words))
        texts = [word.text for word in words]
        shell = next((i for i, text in enumerate(texts[1:-1], 1) if text == "-c" and _SHELL.fullmatch(texts[i - 1])), 0)
        if not words:
            return
        if texts[0] == "eval":
            self._evaluate([char for word in words[1:] for char in (ShellChar(" ", (word.tail,)), *word.chars)])
        elif shell:
            self.variables.apart(partial(self._start_shell, words[: shell - 1], words[shell + 1].chars))
        elif texts[0] in self._functions and command.words[0].text != "command":
            self._call(texts[0], as_array(words[1:]))
        elif texts[0] == "return" and self._calls:
            self._calls[-1].may_return_early = True
        elif not run_builtin(self.variables, words) and texts[0] not in _PRINTERS:
            self.commands.append(command)
            if not is_known(words[0].chars) and "/" not in texts[0]:
                self.variables.forget(self._set_by_functions)
            if (
                command.source is not self.source
                and not is_known(words[0].chars)
                and (not words[1:] or "=" in texts[0])
            ):
                run_unseen(self.variables, texts[0])

    def _make(self, words: Sequence[ShellWord], source: ShellSource, end: int) -> ShellCommand:
        return ShellCommand(words, source, end, self.variables.environment(), self._statement)

    def _evaluate(self, chars: Chars) -> None:
        source = ShellSource.of_chars(without_quotes(chars))
        self._run(source.parse(), source)

    def _start_shell(self, before: Sequence[ShellWord], script: Chars) -> None:
        """`before` are words such as `env A=1`."""
        self.variables.keep_exported()
        for word in before:
            name, equals, _ = word.text.partition("=")
            if equals and name in VARIABLES:
                assignment = ShellAssignment(word, self.source, len(self.source.text))
                self.variables[name] = ShellVariable(is_exported=True, assignment=assignment)
            elif equals:
                self.variables.forget([name])
        self._evaluate(script)

    def _define(self, node: Node, source: ShellSource) -> None:
        name = source.text_at(node.named_children[0])
        if self.variables.depth and name not in self._functions:
            self._perhaps_absent.add(name)
        others = self._functions.get(name, []) if self.variables.depth else []
        self._functions[name] = [*(other for other in others if other[0] != node), (node, source)]
        assignments = (each for each in _descendants(node) if each.type == "variable_assignment")
        lasting = (each for each in assignments if each.parent and each.parent.children[0].type != "local")
        self._set_by_functions.update(source.text_at(each.children[0]) for each in lasting)

    def _call(self, name: str, arguments: Chars | None) -> None:
        self._called.add(name)
        if any(call.function == name for call in self._calls):
            self.variables.forget(self._set_by_functions)
            return
        outcomes = [self._run_function(name, *each, arguments) for each in self._functions[name]]
        self.variables.merge([*outcomes, {}] if name in self._perhaps_absent else outcomes)

    def _run_function(self, name: str, node: Node, source: ShellSource, arguments: Chars | None) -> Changes:
        def run() -> None:
            self.variables[ARGUMENTS] = ShellVariable(arguments)
            self._run_all(node.named_children[1:], source)

        self._calls.append(call := OpenCall(name, self.variables.depth + 1, {ARGUMENTS}))
        changes = {key: each for key, each in self.variables.apart(run).items() if key not in call.local}
        self._calls.pop()
        return {key: each.forgotten() for key, each in changes.items()} if call.may_return_early else changes


def _descendants(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def _chain(node: Node) -> tuple[Node, list[tuple[str, Node]]]:
    """The parts of `a && b || c`, which the parser nests. Each but the first comes with its operator."""
    parts: list[tuple[str, Node]] = []
    while node.type == "list":
        operator = next(child.type for child in node.children if not child.is_named)
        node, *rest = node.named_children
        parts += ((operator, part) for part in reversed(rest))
    return node, parts[::-1]


def _after_redirections(command: Node) -> list[Node]:
    """The parser takes the arguments in `> log --flag` for part of the redirection."""
    parent = command.parent
    redirections = parent.children_by_field_name("redirect") if parent and parent.type == "redirected_statement" else []
    return [node for each in redirections for node in each.children_by_field_name("destination")[1:]]
