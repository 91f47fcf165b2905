"""`ascstudio cost`."""

from pathlib import Path

import click

from ascmodel.files import blamed_on
from ascstudio.cli.graphs import file_argument, graph_option, open_document, set_option
from ascstudio.cli.output import finding_json, json_option, print_findings, print_json, print_table
from ascstudio.cli.sizes import print_sizes, size_option


@click.command("cost")
@file_argument
@size_option
@set_option
@graph_option
@json_option
def command(file: Path, sizes: tuple[str, ...], assignments: tuple[str, ...], graph: str | None, as_json: bool) -> None:
    """Count the bytes that a graph moves and the operations that it does."""
    from ascmodel.document.edits.selection import choose_graph
    from ascmodel.execution.cost import TITLES, cost_of, spell_count
    from ascmodel.execution.program import program_of
    from ascmodel.execution.sizes import parse_sizes, sizes_for

    given = parse_sizes(sizes)
    document = open_document(file, assignments)
    with blamed_on(file):
        program = program_of(document, None if graph is None else choose_graph(document, graph))
        known, cost = sizes_for(given, program), cost_of(program)
    findings = [found for _, found in cost.findings(known)]
    if as_json:
        buffers = [
            {
                "name": buffer.name,
                "node": buffer.node_name,
                "bytes_read": read.at(known),
                "bytes_written": written.at(known),
                "symbolic": {"bytes_read": read.text, "bytes_written": written.text},
            }
            for buffer, read, written in cost.traffic
        ]
        print_json(
            {
                **{key: measure.at(known) for key, measure in cost.totals.items()},
                "symbolic": {key: measure.text for key, measure in cost.totals.items() if measure.formula},
                "sizes": known,
                "buffers": buffers,
                "findings": [finding_json(found) for found in findings],
            }
        )
        return
    print_sizes(known)
    totals = ((TITLES[key], spell_count(measure.at(known)), measure.text) for key, measure in cost.totals.items())
    print_table(("measure", "value", "formula"), totals)
    click.echo()
    traffic = (
        (buffer.name, buffer.node_name, side, spell_count(measure.at(known)), measure.text)
        for buffer, *measures in cost.traffic
        for side, measure in zip(("read", "written"), measures, strict=True)
        if measure.text != "0"
    )
    print_table(("buffer", "node", "access", "bytes", "formula"), traffic)
    print_findings(findings)
    if missing := [name for name in (*program.symbols, *program.tile_symbols) if name not in known]:
        click.echo(f"For numbers, give {' '.join(f'--size {name}=N' for name in missing)}")
