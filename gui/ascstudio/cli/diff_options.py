"""The part of `ascstudio diff` that compares options."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascmodel.findings import Severity
from ascmodel.options.settings import Settings
from ascstudio.cli.output import print_findings, print_json, print_table

if TYPE_CHECKING:
    from ascmodel.options.comparing import OptionDifference


def holds_options(file: Path) -> bool:
    from ascmodel.storage.kinds import kind_of

    return kind_of(file) == "options"


def diff_options(old_file: Path, new_file: Path, as_json: bool) -> None:
    """What could not be read would look like a default, so warnings are shown."""
    from ascmodel.options.comparing import compare_settings
    from ascmodel.options.lint import lint
    from ascmodel.options.resolution import Resolution
    from ascstudio.cli.options import load_settings

    old, new = load_settings(old_file), load_settings(new_file)
    for file, settings in ((old_file, old), (new_file, new)):
        findings = (each for each in lint(Resolution(settings)) if each.severity is not Severity.INFO)
        print_findings((each.in_file(each.place.file or str(file)) for each in findings), err=True)
    differences = compare_settings(old, new)
    if as_json:
        print_json({"options": [each._asdict() for each in differences]})
    elif differences:
        print_option_differences(differences)
    else:
        click.echo("No differences in effect.")
    sys.exit(int(bool(differences)))


def differences_of_documents(old_file: Path, new_file: Path, old: Settings, new: Settings) -> list["OptionDifference"]:
    """Only an .ascg document can hold options beside its graphs."""
    if old == new or {old_file.suffix.lower(), new_file.suffix.lower()} != {".ascg"}:
        return []
    from ascmodel.options.comparing import compare_settings

    return compare_settings(old, new)


def print_option_differences(differences: Sequence["OptionDifference"]) -> None:
    rows = ((each.name, each.kind, each.old, each.new, each.new_reason) for each in differences)
    if differences:
        print_table(("Name", "Kind", "A", "B", "Why in B"), rows)
