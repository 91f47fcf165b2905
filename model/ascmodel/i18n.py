"""Text for people. The window installs a translator; the library and the command line speak English."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def install_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(template: str, /, **values: object) -> str:
    """Translate a literal template and fill its {named} fields."""
    text = _translate(template)
    return text.format(**values) if values else text


def mark(template: str) -> str:
    """Flag a literal in a module-level table for translation; pass it through `tr` where it is shown."""
    return template
