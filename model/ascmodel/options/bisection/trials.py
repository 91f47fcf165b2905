"""The passes that a search may turn off, and the settings of each trial."""

from collections.abc import Collection

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.options.bisection.search import BisectOutcome
from ascmodel.options.edits import rerouted, set_pass
from ascmodel.options.engine.causes import CauseKind
from ascmodel.options.engine.front_ends import FRONT_ENDS
from ascmodel.options.engine.switch import append_item, joined
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import SWITCH, Bisection, Settings


def candidates(resolution: Resolution) -> tuple[str, ...]:
    """The running passes that no graph needs. With a fusion result, only those that changed this model."""
    settings = resolution.settings
    counts, reaches_engine = settings.fusion_result, FRONT_ENDS[settings.front_end].passes_switch
    names = []
    for name, known in resolution.passes.items():
        cause = resolution.verdicts[name].causes[0]
        # A fusion result knows the user's installed configuration better than our copy does.
        runs = cause.runs or (bool(counts) and cause.kind is CauseKind.INSTALLED)
        took_effect = not counts or (name in counts and counts[name].applied > 0)
        may_be_off = not (known.needed_for_correctness or known.bypassed) and (reaches_engine or known.gate != "engine")
        if runs and took_effect and may_be_off:
            names.append(name)
    return tuple(names)


def start_bisection(resolution: Resolution) -> Bisection:
    if resolution.stops:
        raise InputError(tr("The engine refuses these settings, so no pass runs."))
    if not (names := candidates(resolution)):
        raise InputError(tr("There is nothing to search: no pass that took effect may be turned off."))
    return Bisection(names)


def with_passes_off(settings: Settings, names: Collection[str]) -> Settings:
    """In the switch string, whatever the front end. A trial may name hundreds, so most are added in one go."""
    if not FRONT_ENDS[settings.front_end].passes_switch:
        # The user's own entries have no effect there. Moved to a file with the trial's, they would hide a culprit.
        settings = settings.with_key(SWITCH, None)
    before = Resolution(settings)
    named = [name for name in names if name in before.passes and any(c.is_direct for c in before.verdicts[name].causes)]
    front_end, settings = settings.front_end, replace(settings, front_end="api")
    for name in named:
        settings = set_pass(settings, name, None)
    if names:
        settings = settings.with_switch(append_item(settings.switch, joined((name, "off") for name in names)))
    return replace(settings, front_end=front_end)


def trial_settings(settings: Settings, off: Collection[str]) -> Settings:
    """By the route that the front end honours."""
    return rerouted(with_passes_off(settings, off), set(off))


def caveat(resolution: Resolution, bisection: Bisection, outcome: BisectOutcome) -> str:
    """Where the switch string and the fusion switch file of a trial do not do the same."""
    front_end = resolution.settings.front_end
    if outcome.culprits and not FRONT_ENDS[front_end].passes_switch:
        return tr("Under this front end, use the fusion switch file.")
    engine = {name for name, known in resolution.passes.items() if known.gate == "engine"}
    if outcome.status == "not-cured" and (count := len(engine.intersection(bisection.candidates))):
        return tr(
            "But a fusion switch file cannot turn engine passes off. If the command reads only that file, "
            "{count} candidates were not tested: make it use ASCSTUDIO_SWITCH.",
            count=count,
        )
    return ""
