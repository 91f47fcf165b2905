"""The commands of a shell script, with plain assignments followed. What a branch or a loop changes is unknown."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.scripts.shell_text import Chars, ShellChar, TextSpot, text_of, without_quotes
from ascmodel.options.scripts.shell_words import ShellSource, ShellWord, WordReader, split_words, with_breaks

_LOOPS = ("for_statement", "c_style_for_statement", "while_statement")
_CLAUSES = ("elif_clause", "else_clause", "case_item")
_SUBSHELLS = ("subshell", "pipeline", "command_substitution", "process_substitution")
_PRINTERS = ("echo", "printf", "which", "whereis", "type", "man", "grep", "sed")
_SETTERS = ("read", "getopts", "mapfile", "readarray", "let")
_SHELL = re.compile(r"(?:.*/)?(?:ba|da|z)?sh")
_STARTS_WITH_ATC = re.compile(r"\s*(?:\S*/)?(?:py)?atc(?:\.bin)?\s+-")


class ShellCommand(NamedTuple):
    words: Sequence[ShellWord]
    source: ShellSource
    end: int
    """Where in the source its last word ends."""
    environment: "dict[str, ShellCommand]"
    """The assignment in force for each autofuse variable, as a command of the one word NAME=value."""
    statement: int
    """Where in the script the outermost statement around it starts."""
    is_conditional: bool = False
    """For an assignment in `environment`: it may not have run."""
    is_only_split: bool = False
    """It is held in a variable that will be cut at blanks, where quotes and semicolons mean nothing."""


class ShellReader:
    def __init__(self, script: str) -> None:
        self.commands: list[ShellCommand] = []
        self.held: list[ShellCommand] = []
        """atc commands that are assigned to a variable. Another script may be the one that runs them."""
        self.environment: dict[str, ShellCommand] = {}
        self.errors: list[Node] = []
        """Where the parser gave up."""
        self._evaluated = set(re.findall(r"""(?:\beval|sh -c)\s+["']?\$\{?(\w+)""", script))
        self._words = WordReader(lambda node, source: self._perhaps(source, node.named_children))
        self._words.variables = self._variables = ChainMap[str, Chars | None]()
        self._functions: dict[str, tuple[Node, ShellSource]] = {}
        self._called: set[str] = set()
        self._running: set[str] = set()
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
                self._statement = self._functions[name][0].start_byte
                self._call(name)

    def _run(self, node: Node, source: ShellSource) -> None:
        self._words.spend(1)
        children = node.named_children
        if node.type == "variable_assignment":
            self._assign(node, source)
        elif node.type == "command":
            self._command(node, source)
        elif node.type == "function_definition":
            self._functions[_text(children[0], source)] = node, source
        elif node.type == "unset_command":
            self._forget(_text(child, source) for child in children)
        elif node.type == "list":
            first, *rest = _chain(node)
            self._run(first, source)
            self._perhaps(source, rest)
        elif node.type in ("if_statement", "case_statement"):
            clauses = [[child] for child in children if child.type in _CLAUSES]
            self._perhaps(source, [child for child in children if child.type not in _CLAUSES], *clauses)
        elif node.type in _LOOPS:
            self._forget(_text(name, source) for name in _assigned_names(node))
            self._perhaps(source, children)
        elif node.type in _SUBSHELLS:
            self._perhaps(source, children)
        else:
            for child in children:
                self._run(child, source)

    def _perhaps(self, source: ShellSource, *branches: Sequence[Node]) -> None:
        """Follow each branch from the same start. Afterwards, what any of them changed is unknown."""
        outcomes, before = [], self.environment
        changed: dict[str, ShellCommand] = {}
        for branch in branches:
            self._variables.maps.insert(0, {})
            for node in branch:
                self._run(node, source)
            outcomes.append(self._variables.maps.pop(0))
            changed |= {name: each for name, each in self.environment.items() if each is not before.get(name)}
            self.environment = before
        self.environment = before | {name: each._replace(is_conditional=True) for name, each in changed.items()}
        for name in {name for outcome in outcomes for name in outcome}:
            values = [self._variables.get(name), *(outcome[name] for outcome in outcomes if name in outcome)]
            self._variables[name] = _common_value(name, values)

    def _forget(self, names: Iterable[str]) -> None:
        self._variables.update(dict.fromkeys(names))

    def _assign(self, node: Node, source: ShellSource) -> None:
        target, value = node.children[0], node.child_by_field_name("value")
        name = _text(target, source)
        chars = self._words.read(value, source) if value else []
        if target.type != "variable_name":
            self._forget([name.partition("[")[0]])
            return
        is_array = value is not None and value.type == "array"
        is_quoted = bool(chars) and chars[-1].kind == "quote"
        chars = chars if is_array else without_quotes(chars)
        equals = node.children[1].end_byte
        if source.text[equals - 2] == "+":
            before = self._variables.get(name)
            use = source.trail(equals - 1, equals, "")
            gap = [ShellChar(" ", use, "break")] * is_array
            chars = [*([ShellChar(f"${name}", use, "unknown")] if before is None else before), *gap, *chars]
            self._words.spend(len(chars))
        self._variables[name] = chars
        if name in VARIABLES:
            head = [
                *source.chars(target.start_byte, target.end_byte),
                ShellChar("=", source.trail(equals - 1, equals, "")),
            ]
            word = ShellWord([*head, *chars], source.char_at(node.end_byte - 1).trail[-1])
            self.environment = self.environment | {name: self._make([word], source, node.end_byte)}
        elif not is_array and _STARTS_WITH_ATC.match(text_of(chars)):
            last = node.end_byte - 1
            inside = source.trail(last, last + 1, source.text[last])[-1]
            tail = inside._replace(end=inside.start) if is_quoted else chars[-1].trail[-1]
            self._hold(name, chars, tail, source, node.end_byte)

    def _hold(self, name: str, chars: Chars, tail: TextSpot, source: ShellSource, end: int) -> None:
        if all(len(char.trail) > 1 for char in chars):  # only another name for a command that is held already
            return
        if name in self._evaluated:
            commands, self.commands = self.commands, self.held
            self._evaluate(chars)
            self.commands = commands
        else:
            command = self._make(list(split_words(with_breaks(chars), tail)), source, end)
            self.held.append(command._replace(is_only_split=True))

    def _command(self, node: Node, source: ShellSource) -> None:
        name = node.child_by_field_name("name")
        if name is None or _text(name, source) in _PRINTERS:
            return
        environment = self.environment
        for child in node.named_children:
            if child.type == "variable_assignment" and _text(child.children[0], source) in VARIABLES:
                self._assign(child, source)
        nodes = [name, *node.children_by_field_name("argument"), *_after_redirections(node)]
        words = list(self._words.words(nodes, source))
        texts = [word.text for word in words] or [""]
        shell = next((i for i, text in enumerate(texts[1:-1], 1) if text == "-c" and _SHELL.fullmatch(texts[i - 1])), 0)
        if texts[0] == "eval":
            self._evaluate([char for word in words[1:] for char in (ShellChar(" ", (word.tail,)), *word.chars)])
        elif shell:
            self._evaluate(words[shell + 1].chars)
        elif texts[0] in self._functions:
            self._call(texts[0])
        elif texts[0] in _SETTERS:
            self._forget(text.partition("=")[0] for text in texts[1:])
        elif words and texts[0] not in _PRINTERS:
            self.commands.append(self._make(words, source, nodes[-1].end_byte))
        if name.start_byte > node.start_byte:
            self.environment = environment

    def _make(self, words: Sequence[ShellWord], source: ShellSource, end: int) -> ShellCommand:
        return ShellCommand(words, source, end, self.environment, self._statement)

    def _evaluate(self, chars: Chars) -> None:
        source = ShellSource.of_chars(without_quotes(chars))
        self._run(source.parse(), source)

    def _call(self, name: str) -> None:
        self._called.add(name)
        if name not in self._running:
            self._running.add(name)
            node, source = self._functions[name]
            self._perhaps(source, node.named_children[1:])
            self._running.remove(name)


def _text(node: Node, source: ShellSource) -> str:
    return source.text[node.start_byte : node.end_byte]


def _descendants(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def _assigned_names(loop: Node) -> Iterator[Node]:
    for node in _descendants(loop):
        if name := node.child_by_field_name("name" if node.type == "variable_assignment" else "variable"):
            yield name


def _chain(node: Node) -> list[Node]:
    """The parts of `a && b || c`, which the parser nests."""
    parts: list[Node] = []
    while node.type == "list":
        node, *rest = node.named_children
        parts += reversed(rest)
    return [node, *reversed(parts)]


def _after_redirections(command: Node) -> list[Node]:
    """The parser takes the arguments in `> log --flag` for part of the redirection."""
    parent = command.parent
    redirections = parent.children_by_field_name("redirect") if parent and parent.type == "redirected_statement" else []
    return [node for each in redirections for node in each.children_by_field_name("destination")[1:]]


def _common_value(name: str, values: Sequence[Chars | None]) -> Chars | None:
    """A list of words that a branch only lengthens stays known as far as it went before."""
    before, known = values[0], [value for value in values if value is not None]
    if not before or len(known) < len(values):
        return None
    tails = [text_of(value[len(before) :]) for value in known]
    if any(text_of(value[: len(before)]) != text_of(before) for value in known) or any(t[:1].strip() for t in tails):
        return None
    if not any(tails):
        return before
    gap = max(known, key=len)[len(before)]
    return [*before, gap, ShellChar(f"${name}", gap.trail, "unknown")]
