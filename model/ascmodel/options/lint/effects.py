"""Settings that are well formed, but hidden by another or dangerous."""

from collections.abc import Iterator
from functools import partial

from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.options.edits import set_in_switch, set_pass
from ascmodel.options.engine.causes import SET_BY_USER, Cause, CauseKind, PassVerdict
from ascmodel.options.engine.registry import MARKER, Pass
from ascmodel.options.engine.switch import tokens
from ascmodel.options.lint.reporting import options_fix, warning
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import SWITCH, OptionScope, Settings
from ascmodel.options.spelling import listed, shown


def check_effects(resolution: Resolution) -> Iterator[Finding]:
    yield from _hidden_keys(resolution)
    entries = tokens(resolution.settings.switch, resolution.registry.forbidden)
    spans = {token.name: token.span for token in entries if not token.refusal}
    swept: dict[CauseKind, list[str]] = {}
    for name, verdict in resolution.verdicts.items():
        known, decider = resolution.passes[name], verdict.causes[0]
        if decider.is_direct:
            yield from _check_pass(known, verdict, spans.get(name))
        elif known.needed_for_correctness and not decider.runs:
            swept.setdefault(decider.kind, []).append(name)
    yield from _swept_off(resolution, swept)
    marker = resolution.table.causes.get(MARKER, [])
    if len(marker) > 1 and marker[0].kind is CauseKind.FRONT_END and marker[1].value == "off":
        message = _hidden_message(MARKER, marker[1], marker[0])
        fix = options_fix(tr("Remove the hidden setting"), partial(set_in_switch, name=MARKER, state=None))
        yield warning("hidden-setting", message, Place(node=MARKER, span=spans.get(MARKER)), fix)


def _hidden_message(name: str, hidden: Cause, winner: Cause) -> str:
    return tr(
        "A setting of {name} has no effect. {hidden} But this wins: {winner}",
        name=shown(name),
        hidden=hidden,
        winner=winner,
    )


def _hidden_keys(resolution: Resolution) -> Iterator[Finding]:
    for scope, keys in resolution.settings.scopes.items():
        for key, value in keys.items():
            winner = resolution.table.keys[key][0]
            if value == winner.value:
                continue
            if key == SWITCH:
                message = tr(
                    "The {inner} scope's switch string replaces the {outer} scope's, so “{text}” has no effect.",
                    inner=winner.detail,
                    outer=scope,
                    text=shown(value),
                )
                fix = options_fix(tr("Merge the two strings"), partial(_merge_switches, scope))
                yield warning("hidden-switch", message, Place(node=key), fix)
            else:
                message = _hidden_message(key, Cause(CauseKind.KEY, value, scope), winner)
                fix = options_fix(
                    tr("Remove the hidden setting"), partial(Settings.in_scope, scope=scope, key=key, value=None)
                )
                yield warning("hidden-setting", message, Place(node=key), fix)


def _merge_switches(outer: OptionScope, settings: Settings) -> Settings:
    text = ";".join(filter(None, (settings.scopes[outer].get(SWITCH, "").rstrip(";"), settings.switch)))
    return settings.in_scope(outer, SWITCH, None).with_switch(text)


def _check_pass(known: Pass, verdict: PassVerdict, span: tuple[int, int] | None) -> Iterator[Finding]:
    name, (decider, *others) = known.name, verdict.causes
    runs = decider.runs
    # The checks of the switch string and of the file report their own repeats and powerless entries.
    rivals = [cause for cause in others if cause.is_direct and cause.kind is not decider.kind and cause.runs != runs]
    if rivals and decider.kind is not CauseKind.FILE_EXEMPT:
        fix = options_fix(tr("Remove the hidden setting"), partial(set_pass, name=name, state="on" if runs else "off"))
        yield warning("hidden-setting", _hidden_message(name, rivals[0], decider), Place(node=name, span=span), fix)
    if not runs and known.needed_for_correctness:
        message = tr("{name} is off, but graphs may need it to compile or to give right results.", name=name)
        fix = options_fix(tr("Restore the default"), partial(set_pass, name=name, state=None))
        yield warning("correctness-pass", message, Place(node=name, span=span), fix)
    if not runs and known.bypassed:
        message = tr(
            "The engine's source calls {name} without consulting its switch, so it probably still runs.", name=name
        )
        yield warning("switch-bypassed", message, Place(node=name, span=span))


def _swept_off(resolution: Resolution, swept: dict[CauseKind, list[str]]) -> Iterator[Finding]:
    """One finding for all the passes that one setting turns off."""
    for source, names in swept.items():
        if source in SET_BY_USER:
            message = tr(
                "Passes that graphs may need for right results are off ({count}): {names}. {why}",
                count=len(names),
                names=listed(names),
                why=resolution.verdicts[names[0]].causes[0],
            )
            yield warning("correctness-pass", message, Place(node=names[0]))
        elif source is CauseKind.NO_FUSION and (count := sum(resolution.passes[name].protected for name in names)):
            message = tr(
                "Level O1 also turns off {count} protected fusion passes here. Under atc they stay on.", count=count
            )
            fix = options_fix(tr("Keep them on"), partial(set_in_switch, name=MARKER, state="on"))
            yield Finding("protected-passes-off", Severity.INFO, message, Place(node=SWITCH), fix)
