"""The options that say what a graph is compiled for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ascmodel.devices import ARCHITECTURES, RELEASES, find_device

if TYPE_CHECKING:
    from ascmodel import Document

_F = TypeVar("_F", bound=Callable[..., Any])


def target_options(command: _F) -> _F:
    options = (
        click.option(
            "--soc",
            type=click.Choice(list(ARCHITECTURES), case_sensitive=False),
            help="v1: Ascend 910B. v2: Ascend 950.",
        ),
        click.option("--device", metavar="NAME", help="A device, such as 910B3 or 950PR_9579. It implies its SoC."),
        click.option("--release", type=click.Choice(list(RELEASES)), help="The toolchain's release."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def soc_of(soc: str | None, device: str | None) -> str | None:
    if device and soc not in (None, find_device(device).soc):
        raise click.UsageError(f"{find_device(device).title} is not a {soc} device.")
    return find_device(device).soc if device else soc


def set_target(document: "Document", soc: str | None, device: str | None, release: str | None) -> None:
    """What is not given stays as the document has it."""
    document.swap("soc", soc_of(soc, device) or document.soc)
    document.swap("device", find_device(device).name if device else document.device)
    document.swap("release", release or document.release)
