"""`ascstudio diff`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascstudio.cli.diff_options import diff_options, differences_of_documents, holds_options, print_option_differences
from ascstudio.cli.output import json_option, print_findings, print_json, print_table, printable
from ascstudio.cli.sizes import print_sizes, size_option

if TYPE_CHECKING:
    from ascmodel import Document
    from ascmodel.diff import Comparison
    from ascmodel.execution.run.equivalence import ValueComparison


@click.command("diff")
@click.argument("old_file", metavar="A", type=click.Path(path_type=Path))
@click.argument("new_file", metavar="B", type=click.Path(path_type=Path))
@click.option("--values", is_flag=True, help="Also run both on the same inputs. The exit status then follows that.")
@size_option
@json_option
def command(old_file: Path, new_file: Path, values: bool, sizes: tuple[str, ...], as_json: bool) -> None:
    """Show what changed from graph file A to graph file B.

    The two may be of different formats: what one of them cannot hold is no difference.
    Scripts, fusion switch files and other options are compared by their effect.
    """
    from ascmodel.diff import compare_documents

    if sizes and not values:
        raise InputError(tr("--size applies only with --values."))
    if not values and (holds_options(old_file) or holds_options(new_file)):
        diff_options(old_file, new_file, as_json)
    old, new = _open(old_file), _open(new_file)
    options = differences_of_documents(old_file, new_file, old.options, new.options)
    comparison = compare_documents(old, new)
    outcome = None
    if values:
        from ascmodel.execution.run.equivalence import compare_values
        from ascmodel.execution.sizes import parse_sizes

        outcome = compare_values(old, new, parse_sizes(sizes))
    if as_json:
        extra = {"values": {"agrees": outcome.agrees, **asdict(outcome)}} if outcome else {}
        print_json({**_as_json(comparison), **extra, "options": [each._asdict() for each in options]})
    else:
        if comparison or not options:
            _print_structure(comparison)
        print_option_differences(options)
        if outcome:
            _print_values(outcome)
    sys.exit(int(not outcome.agrees if outcome else bool(comparison or options)))


def _open(file: Path) -> "Document":
    """A part that the reader could not use would look like a difference, so its warnings are shown."""
    from ascmodel import load

    document = load(file)
    warnings = (notice for notice in document.notices if notice.severity is not Severity.INFO)
    print_findings((each.in_file(str(file)) for each in warnings), err=True)
    return document


def _as_json(comparison: "Comparison") -> dict[str, object]:
    lists: dict[str, list[object]] = {"added": [], "removed": [], "changed": [], "axes": []}
    for diff in comparison.diffs:
        for entry in diff.entries():
            fields = [change._asdict() for change in entry.fields]
            graph = diff.new.graph.name
            if entry.node is None:
                lists["axes"] += ({"graph": graph, **field} for field in fields)
            else:
                details = {"fields": fields} if fields else {}
                lists[entry.status].append({"node": entry.node.name, "op": entry.node.op, "graph": graph, **details})
    return {**lists, "skipped_fields": comparison.skipped, "skipped_graphs": comparison.left_out}


def _print_structure(comparison: "Comparison") -> None:
    for diff in filter(None, comparison.diffs):
        if len(comparison.diffs) > 1:
            click.secho(f"Graph {printable(diff.new.graph.name)}", bold=True)
        rows = (
            (entry.status, *((entry.node.name, entry.node.op) if entry.node else ("", "")), *cells)
            for entry in diff.entries()
            for cells in [(c.field, c.old or "-", c.new or "-") for c in entry.fields] or [("", "", "")]
        )
        print_table(("Change", "Node", "Op", "Field", "A", "B"), rows)
        click.echo(diff.summary())
    if not comparison:
        click.echo("No differences.")
    for sentence in comparison.caveats():
        click.echo(printable(sentence))


def _print_values(outcome: "ValueComparison") -> None:
    click.echo()
    rows = (
        (
            output.name,
            "agrees" if output.agrees else "all NaN" if output.is_all_nan else "differs",
            " / ".join(dict.fromkeys("-" if length is None else str(length) for length in output.lengths)),
            "-" if output.differing is None else output.differing,
            "-" if output.max_abs_error is None else f"{output.max_abs_error:.3g}",
        )
        for output in outcome.outputs
    )
    print_table(("Output", "Values", "Elements", "Differing", "Largest error"), rows)
    print_sizes(outcome.sizes)
    if not outcome.agrees and all(output.agrees or output.is_all_nan for output in outcome.outputs):
        click.echo("Nothing is proved: on random inputs both give only NaN. The Values panel shows where it begins.")
        return
    verdict = "the same" if outcome.agrees else "different"
    click.echo(f"The two compute {verdict} values, within a tolerance of {outcome.tolerance:g}.")
