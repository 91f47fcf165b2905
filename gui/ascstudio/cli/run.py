"""`ascstudio run`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from ascmodel.files import blamed_on
from ascstudio.cli.expecting import check_json, expect_options, print_checks, with_defaults
from ascstudio.cli.graphs import file_argument, graph_option, open_document, set_option
from ascstudio.cli.output import (
    exit_on_errors,
    finding_json,
    force_option,
    json_option,
    print_findings,
    print_json,
    print_table,
    printable,
)
from ascstudio.cli.sizes import print_sizes, size_option

if TYPE_CHECKING:
    from ascmodel.execution.run.inputs import Pattern


@click.command("run")
@file_argument
@size_option
@click.option(
    "--inputs",
    "sources",
    multiple=True,
    metavar="[NAME=]PATH",
    help="An .npz, .npy or raw .bin file, or a folder of them. Without any, the inputs are random.",
)
@click.option("--fill", type=click.Choice(["random", "counting"]), help="Make up the inputs that are not given.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="For random inputs.")
@click.option("--out", type=click.Path(path_type=Path), help="An .npz file, or a folder for raw .bin files.")
@click.option("--case", type=click.Path(path_type=Path), help="A folder to write a test case for ascir_tool to.")
@expect_options
@set_option
@graph_option
@force_option
@json_option
def command(
    file: Path,
    sizes: tuple[str, ...],
    sources: tuple[str, ...],
    fill: "Pattern | None",
    seed: int,
    out: Path | None,
    case: Path | None,
    expected: tuple[str, ...],
    rtol: float | None,
    atol: float | None,
    assignments: tuple[str, ...],
    graph: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Run a graph on the CPU, and write its inputs and outputs as golden data or compare them with a device's."""
    from ascmodel.document.edits.selection import choose_graph
    from ascmodel.execution.program import program_of
    from ascmodel.execution.run.cases import write_case
    from ascmodel.execution.run.expected import check_outputs, read_expected
    from ascmodel.execution.run.golden import describe, read_inputs, write_golden
    from ascmodel.execution.run.inputs import Inputs
    from ascmodel.execution.run.interpreter import run_plan
    from ascmodel.execution.run.plan import Plan
    from ascmodel.execution.sizes import parse_sizes, sizes_for
    from ascmodel.ops.reporting import NOT_RUNNABLE

    given = parse_sizes(sizes)
    document = open_document(file, assignments)
    with blamed_on(file):
        index = choose_graph(document, graph, whole=True)
        program = program_of(document, index)
    input_paths, expected_paths = with_defaults(file, sources, expected)
    files, theirs = read_inputs(input_paths), read_expected(expected_paths)
    stated = {name: size for name, size in files.sizes.items() if name in program.symbols}
    with blamed_on(file):
        result = run_plan(Plan(program, sizes_for(stated | given, program)), Inputs(files.arrays, fill, seed))
    checks = check_outputs(result, theirs, rtol, atol) if result.is_complete else []
    if out and result.is_complete:
        write_golden(result, out, [file, *files.paths, *map(Path, expected_paths)], force=force)
    remarks = write_case(document, index, result, case, force=force) if case and result.is_complete else []
    manifest = describe(result)
    findings = [found.in_file(str(file)) for found in (*result.findings, *remarks)]
    if as_json:
        compared = {"compared": list(map(check_json, checks))} if checks else {}
        print_json(
            {**msgspec.to_builtins(manifest), **compared, "findings": [finding_json(found) for found in findings]}
        )
    else:
        print_findings(findings, err=True)
        if checks:
            print_sizes(manifest.sizes)
            click.echo(
                f"On the inputs of {printable(', '.join(input_paths))}"
                if input_paths
                else f"On made-up inputs, with seed {seed}"
            )
            print_checks(checks, list(result.outputs))
        elif result.is_complete:
            print_sizes(manifest.sizes)
            rows = (
                (entry.name, entry.node, entry.dtype, entry.elements, list(entry.shape or ()) or "")
                for entry in (*manifest.inputs, *manifest.outputs)
            )
            print_table(("array", "node", "dtype", "elements", "shape"), rows)
        if result.is_complete and (out or case or not checks):
            written = ", ".join(printable(path) for path in (out, case) if path)
            click.echo(f"Wrote {written}" if written else "Nothing was written: give --out.")
    if not result.is_complete:
        sys.exit(2 if any(found.code == NOT_RUNNABLE for found in findings) else 1)
    if any(check.outside or check.is_all_nan for check in checks):
        sys.exit(1)
    exit_on_errors(findings)
