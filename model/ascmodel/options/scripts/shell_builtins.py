"""What the shell's own commands do to its variables. What is not followed exactly makes them unknown."""

import re
from collections.abc import Sequence

from ascmodel.options.scripts.shell_text import is_known, text_of
from ascmodel.options.scripts.shell_variables import ShellVariables
from ascmodel.options.scripts.shell_words import ARGUMENTS, ShellWord, as_array, leading_words

_SETTERS = ("read", "coproc", "getopts", "mapfile", "readarray", "export", "declare", "typeset", "local", "readonly")
_ASSIGNED = re.compile(
    r"(?<![\w$])(\$?\{?\w++)\}?(?:\[[^]]*+\])?\s*+(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))|(?:\+\+|--)\s*+(\$?\{?\w+)"
)
_SETS_PATHS = re.compile(r"\bset_?env\.(?:ba)?sh\b|\bactivate\b|\bconda(?:\.sh|['\"]? shell\.)")
"""The scripts of CANN, venv and conda, which set no variable of a user's."""


def forget_assigned(variables: ShellVariables, arithmetic: str) -> None:
    """The value of a name in it is read as arithmetic too."""
    values = (text_of(variables.value(name) or ()) for name in set(re.findall(r"\w+", arithmetic)))
    names = [before or after for before, after in _ASSIGNED.findall(",".join([arithmetic, *values]))]
    if any(name.startswith("$") for name in names):
        variables.forget_all()
    variables.forget(names)


def run_unseen(variables: ShellVariables, text: str) -> None:
    """`text` names a script or a command whose output is run."""
    if not _SETS_PATHS.search(text):
        variables.forget_all()


def run_builtin(variables: ShellVariables, words: Sequence[ShellWord]) -> bool:
    """Returns whether the command is one that sets variables."""
    name, *texts = (word.text for word in words)
    if name in ("source", "."):
        run_unseen(variables, "".join(texts[:1]))
    elif name == "let":
        forget_assigned(variables, ",".join(texts))
    elif name in _SETTERS:
        # What follows an option, as in `read -p "$prompt"`, is seldom a name.
        values = [
            index for index, text in enumerate(texts, 2) if re.fullmatch(r"-\w*[dinNptu]", text) and name == "read"
        ]
        _forget_named(variables, [word for index, word in enumerate(words) if index and index not in values])
    elif name in ("printf", "wait") and (option := re.match(r"-n?[vp](\w*)", "".join(texts[:1]))):
        variables.forget([option[1]])
        _forget_named(variables, [] if option[1] else words[2:3])
    elif name == "exec" and (descriptor := re.match(r"\{(\w+)\}", "".join(texts[:1]))):
        variables.forget([descriptor[1]])
    elif name == "unset":
        _unset(variables, words[1:])
    elif name == "shift":
        _shift(variables, texts[0] if texts else "1")
    elif name == "set":
        _set(variables, words[1:])
    elif name == "trap" and texts[1:] not in (["EXIT"], ["0"]):
        for assigned in re.findall(r"(?<![\w-])(\w+)\+?=", "".join(texts[:1])):
            variables[assigned] = variables[assigned].forgotten()._replace(attributes=frozenset("i"))
    elif re.match(r"\w+\+?=", name):
        _forget_named(variables, words[:1])
    else:
        return False
    return True


def _forget_named(variables: ShellVariables, words: Sequence[ShellWord]) -> None:
    for word in words:
        name = re.split(r"\+?=|\[", word.text)[0]
        if "$" in name or "`" in name:
            variables.forget_all()
        variables.forget([name])


def _unset(variables: ShellVariables, words: Sequence[ShellWord]) -> None:
    for word in words:
        if word.text == "-f":
            return
        if word.text.isidentifier():
            variables.unset(word.text)
        else:
            _forget_named(variables, [word])


def _shift(variables: ShellVariables, count: str) -> None:
    arguments = variables.value(ARGUMENTS)
    gone = leading_words(arguments, int(count)) if arguments and re.fullmatch(r"[0-9]{1,4}", count) else None
    if arguments and gone is not None and len(gone) == int(count):
        variables.assign(ARGUMENTS, arguments[sum(len(word) + 1 for word in gone) :])
    else:
        variables.forget([ARGUMENTS])


def _set(variables: ShellVariables, words: Sequence[ShellWord]) -> None:
    option = ""
    for index, word in enumerate(words):
        text = word.text
        if re.fullmatch(r"[-+][a-zA-Z]+", text):
            option = text
            if "a" in text:
                variables.exports_all = text[0] == "-"
        elif option.endswith("o"):
            if text == "allexport":
                variables.exports_all = option[0] == "-"
            option = ""
        else:
            is_plain = text != "-" and is_known(word.chars)
            variables.assign(ARGUMENTS, as_array(words[index + (text == "--") :]) if is_plain else None)
            return
