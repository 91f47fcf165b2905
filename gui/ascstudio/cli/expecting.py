"""`run --expect`: its options, where it finds inputs, and its report."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ascstudio.cli.output import print_table

if TYPE_CHECKING:
    from ascmodel.execution.run.expected import OutputCheck

F = TypeVar("F", bound=Callable[..., Any])


def expect_options(command: F) -> F:
    for option in (
        click.option("--atol", type=click.FloatRange(0), help="The absolute tolerance of --expect."),
        click.option("--rtol", type=click.FloatRange(0), help="The relative tolerance of --expect."),
        click.option(
            "--expect",
            "expected",
            multiple=True,
            metavar="[NAME=]PATH",
            help="A device's outputs to compare with: .npz, .npy, .bin or a folder. A mismatch exits with 1.",
        ),
    ):
        command = option(command)
    return command


def with_defaults(file: Path, sources: Sequence[str], expected: Sequence[str]) -> tuple[list[str], list[str]]:
    """Outputs are compared on the inputs that lie with them, and a case folder brings both."""
    from ascmodel.execution.run.expected import holds_inputs, output_files
    from ascmodel.formats.case_folder import folder_of

    case = [str(folder)] if (folder := folder_of(file)) else []
    inputs = list(sources) or [path for path in (*expected, *case) if holds_inputs(Path(path))][:1]
    is_whole_case = folder and inputs == case and output_files(folder)
    return inputs, list(expected) or (case if is_whole_case else [])


def check_json(check: "OutputCheck") -> dict[str, Any]:
    """JSON has no NaN or Inf, so they are text."""

    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        kept = (
            (key, value)
            for key, value in pairs
            if key not in ("theirs", "is_outside") or isinstance(value, int | float)
        )
        return {key: str(value) if isinstance(value, float) and not isfinite(value) else value for key, value in kept}

    return asdict(replace(check, theirs=check.theirs[:0], is_outside=check.is_outside[:0]), dict_factory=fields)


def print_checks(checks: Sequence["OutputCheck"], outputs: Sequence[str]) -> None:
    print_table(
        ("output", "node", "outside", "max abs error", "max rel error", "cosine", "rtol", "atol"),
        (
            (
                each.name,
                each.node,
                f"{each.outside} of {each.elements}",
                f"{each.max_abs_error:.3g}",
                f"{each.max_rel_error:.3g}",
                "" if each.cosine is None else f"{each.cosine:.7f}",
                f"{each.rtol:.2g}",
                f"{each.atol:.2g}",
            )
            for each in checks
        ),
    )
    rows = [
        (each.name, list(at.position), f"{at.ours:.7g}", f"{at.theirs:.7g}") for each in checks for at in each.worst
    ]
    if rows:
        click.echo("\nThe worst elements:")
        print_table(("output", "element", "ours", "theirs"), rows)
    if missing := [name for name in outputs if all(each.name != name for each in checks)]:
        click.echo(f"Not compared, since no array was given: {', '.join(missing)}.")
    if all_nan := [each.name for each in checks if each.is_all_nan]:
        click.echo(f"Nothing is proved for {', '.join(all_nan)}: both give only NaN.")
    if rows or not all_nan:
        click.echo("The outputs differ." if rows else "The outputs agree.")
