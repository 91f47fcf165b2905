"""Mistakes in a pasted command that arise before the engine sees any option."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ascmodel.findings import Finding, Place
from ascmodel.i18n import tr
from ascmodel.options.lint.reporting import change_to, error, options_fix, warning
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import SWITCH, Settings
from ascmodel.options.shell_words import RAW_OPTIONS_FLAG, apply_words, atc_flags, flag_of
from ascmodel.options.spelling import Speller, shown


def check_command(resolution: Resolution) -> Iterator[Finding]:
    settings = resolution.settings
    if settings.cut_by_shell:
        message = tr(
            "“{word}” is not quoted. The shell ends the command at its first semicolon, and the rest is lost.",
            word=shown(settings.cut_by_shell[0]),
        )
        yield error("shell-unquoted", message, Place(node=SWITCH), options_fix(tr("Quote it"), _quoted))
    speller = Speller(atc_flags())
    for word in settings.atc_arguments:
        flag, value = flag_of(word)
        if key := atc_flags().get(flag):
            message = tr(
                "{flag} is given twice. Only the last one counts, so “{value}” is lost.", flag=flag, value=shown(value)
            )
            fix = options_fix(
                tr("Merge the two strings") if key == SWITCH else tr("Remove it"), partial(_without_repeat, word)
            )
            yield warning("repeated-flag", message, Place(node=key), fix)
        elif flag == RAW_OPTIONS_FLAG and not (settings.session_options or settings.global_options):
            message = tr(
                "The options file “{path}” is not loaded, so its effect is not shown. Import it.", path=shown(value)
            )
            yield warning("file-not-loaded", message, Place(node=flag))
        elif "=" in word and (guess := speller.nearest(flag)) and guess.sure:
            message = tr("atc has no flag {flag}. Did you mean {real}?", flag=shown(flag), real=guess.name)
            fix = change_to(guess.name, partial(_respelt, word, f"{guess.name}={value}"))
            yield error("flag-misspelt", message, Place(node=atc_flags()[guess.name]), fix)


def _without(word: str, settings: Settings) -> Settings:
    return replace(settings, atc_arguments=tuple(other for other in settings.atc_arguments if other != word))


def _respelt(word: str, new: str, settings: Settings) -> Settings:
    return apply_words(_without(word, settings), [new])


def _without_repeat(word: str, settings: Settings) -> Settings:
    flag, value = flag_of(word)
    if atc_flags()[flag] == SWITCH:
        settings = settings.with_switch(";".join(filter(None, (value.rstrip(";"), settings.switch))))
    return _without(word, settings)


def _quoted(settings: Settings) -> Settings:
    words = settings.cut_by_shell
    for stump in (word.partition(";")[0] for word in words if ";" in word):
        flag, value = flag_of(stump)
        if (key := atc_flags().get(flag)) and settings.merged.get(key) == value:
            settings = settings.with_key(key, None)
        settings = _without(stump, settings)
    return apply_words(replace(settings, cut_by_shell=()), words)
