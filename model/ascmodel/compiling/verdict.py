"""Whether a whole document compiles, in one sentence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ascmodel.compiling.forecast import Forecast
from ascmodel.devices import DEVICES
from ascmodel.i18n import tr
from ascmodel.ops.catalogue import SOCS


class CompileVerdict(NamedTuple):
    by_soc: dict[str, bool | None]
    """For the chosen SoC, or else for both: whether it compiles. None where the rules cannot know."""
    text: str
    reason: str = ""
    """Why it does not compile, or why the rules cannot know."""

    @property
    def compiles(self) -> bool | None:
        """On every SoC in question."""
        answers = self.by_soc.values()
        return False if False in answers else None if None in answers or not answers else True


def verdict_of(forecasts: Sequence[Forecast], script_failures: Mapping[str, str]) -> CompileVerdict:
    """`script_failures` are, by SoC, what stops the script that the graphs were read from."""
    if not any(forecast.computes or forecast.errors for forecast in forecasts):
        return CompileVerdict({}, tr("Nothing to compile yet"))
    socs, device = forecasts[0].socs, DEVICES.get(forecasts[0].setting.device or "")
    unknown = next(filter(None, (forecast.unknown for forecast in forecasts)), "")
    failing = [soc for soc in socs if any(forecast.fails_on(soc) for forecast in forecasts)]
    by_soc = {soc: False if soc in failing else None if unknown else True for soc in socs}

    def named(some: Sequence[str]) -> str:
        titles = [device.title if device and device.soc == soc else SOCS[soc] for soc in some]
        return titles[0] if len(titles) == 1 else tr("{first} and {second}", first=titles[0], second=titles[1])

    if not failing and (stopped := [soc for soc in socs if soc in script_failures]):
        text = tr("The script fails on {soc}", soc=named(stopped))
        return CompileVerdict(by_soc | dict.fromkeys(stopped, False), text, script_failures[stopped[0]])
    if not failing:
        text = tr("Cannot tell whether it compiles") if unknown else tr("Compiles on {soc}", soc=named(socs))
        return CompileVerdict(by_soc, text, unknown)
    reason = next(filter(None, (forecast.cause_on(failing[0]) for forecast in forecasts)))
    if good := [soc for soc in socs if by_soc[soc]]:
        return CompileVerdict(by_soc, tr("Compiles only on {soc}", soc=named(good)), reason)
    text = tr("Does not compile on {soc}", soc=named(failing)) if len(failing) == 1 else tr("Does not compile")
    return CompileVerdict(by_soc, text, reason)
