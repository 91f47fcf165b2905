"""`ascstudio schedule`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.i18n import tr
from ascstudio.cli.graphs import file_argument, graph_option, open_document, set_option
from ascstudio.cli.output import json_option, print_json, print_table, printable
from ascstudio.cli.sizes import print_sizes, size_option
from ascstudio.cli.targets import set_target, soc_of, target_options

if TYPE_CHECKING:
    from ascmodel.devices import Device
    from ascmodel.schedule.candidates import Candidate


@click.command("schedule")
@file_argument
@target_options
@click.option("--largest", is_flag=True, help="Choose the largest tiles that fit UB.")
@size_option
@set_option
@graph_option
@json_option
def command(
    file: Path,
    soc: str | None,
    device: str | None,
    release: str | None,
    largest: bool,
    sizes: tuple[str, ...],
    assignments: tuple[str, ...],
    graph: str | None,
    as_json: bool,
) -> None:
    """Show a scheduled graph's loops and its use of UB, or the candidates in a dump folder."""
    from ascmodel.devices import device_of, find_device
    from ascmodel.document.edits.selection import choose_graph
    from ascmodel.execution.sizes import parse_sizes
    from ascmodel.formats.dump_home import soc_beside
    from ascmodel.schedule.candidates import Candidate, candidates_in

    given = parse_sizes(sizes)
    if file.is_dir():
        if assignments or graph is not None:
            raise click.UsageError("--set and --graph take one file, not a folder.")
        target = device_of(soc_of(soc, device) or soc_beside(file.absolute()), device and find_device(device).name)
        if not (candidates := list(candidates_in(file))):
            raise InputError(tr("This folder holds no scheduled candidate: no stage AutoFuseAfterOptimize."), file)
        _note_unknown(given, candidates)
        reports = [_report(each, given, target, largest) for each in candidates]
        print_json({"candidates": reports}) if as_json else _print_candidates(reports, target)
        return
    document = open_document(file, assignments)
    set_target(document, soc, device, release)
    with blamed_on(file):
        # ONNX text holds the bodies of a graph's VectorFunc nodes after it.
        is_first = graph is None and document.graphs and document.graphs[0].header.graph_type
        candidate = Candidate(document.analysis(0 if is_first else choose_graph(document, graph)))
        if not candidate.is_scheduled:
            raise InputError(tr("This graph has no schedule. Compile it, and give a stage AutoFuseAfterOptimize."))
    _note_unknown(given, [candidate])
    target = device_of(document.soc, document.device)
    report = _report(candidate, given, target, largest)
    print_json(report) if as_json else _print(candidate, report, target)


def _note_unknown(given: Mapping[str, int], candidates: list["Candidate"]) -> None:
    """No error: the sizes of one candidate may be given to another, which lacks some."""
    known = {name for each in candidates for name in (*each.symbols, *each.header.symbols)}
    if unknown := sorted(given.keys() - known):
        click.echo(printable(f"These are not symbols here, and have no effect: {', '.join(unknown)}."), err=True)


def _report(candidate: "Candidate", given: Mapping[str, int], device: "Device", largest: bool) -> dict[str, Any]:
    from ascmodel.schedule.names import explain_name
    from ascmodel.schedule.tiles import cores_used, fits, largest_tiles
    from ascmodel.schedule.ub import value_of

    header, use = candidate.header, candidate.ub
    sizes = {**header.samples, **given}
    least = {cut.symbol: 1 for cut in candidate.cuts if cut.symbol}
    if largest and use and {*candidate.symbols} <= {*sizes, *least}:
        sizes = largest_tiles(header, use, sizes, device) or sizes | least
    rooms = use.rooms if use else []
    return {
        "graph": header.name,
        "device": device.name,
        "sizes": {name: sizes[name] for name in candidate.symbols if name in sizes},
        "missing_sizes": [name for name in candidate.symbols if name not in sizes],
        "ub_bytes": use and value_of(use.bytes, sizes),
        "ub_capacity": device.ub_bytes,
        "fits": use and fits(use, sizes, device),
        "is_estimate": use and use.is_estimate,
        "parts": {room.name: value_of(room.slot_bytes, sizes) for room in rooms},
        "slots": {room.name: room.slots for room in rooms},
        "reserved_bytes": use and use.reserved,
        "formulas": {"ub": use.formula, **{room.name: room.slot_bytes.text for room in rooms}} if use else {},
        "cores_used": cores_used(header, sizes),
        "cores": device.cores,
        "tails": {cut.inner.name: cut.tail(sizes) for cut in candidate.cuts},
        "loops": list(map(header.axis_name, header.nest)),
        "name_parts": dict(explain_name(header)),
    }


def _print(candidate: "Candidate", report: dict[str, Any], device: "Device") -> None:
    from ascmodel.execution.cost import spell_count
    from ascmodel.schedule.tiles import verdict

    nodes = candidate.analysis.graph.nodes
    click.secho(printable(report["graph"]), bold=True)
    for part, meaning in report["name_parts"].items():
        click.echo(printable(f"  {part:<10} {meaning}"))
    click.echo("\n".join(["", *map(printable, _nest_lines(candidate)), ""]))
    print_sizes(report["sizes"])
    if candidate.ub:
        rows = (
            (
                room.name,
                room.slots,
                spell_count(report["parts"][room.name]),
                room.slot_bytes.text,
                ", ".join(dict.fromkeys(nodes[each.node_id].name for each in room.tenants)),
            )
            for room in candidate.ub.rooms
        )
        print_table(("part", "slots", "bytes", "formula", "holds"), rows)
        click.echo(f"UB = {report['formulas']['ub']}")
    click.echo(verdict(candidate.header, candidate.ub, report["sizes"], device))
    if tails := [f"{name} {tail}" for name, tail in report["tails"].items() if tail]:
        click.echo(printable(f"Tails: {', '.join(tails)}"))
    if report["missing_sizes"]:
        click.echo(f"For numbers, give {' '.join(f'--size {name}=N' for name in report['missing_sizes'])}")


def _nest_lines(candidate: "Candidate") -> Iterator[str]:
    from ascmodel.schedule.loops import describe_loop, describe_vector

    header, analysis = candidate.header, candidate.analysis
    for depth, axis, node_id in candidate.loops:
        if axis is not None:
            yield f"{'  ' * depth}for {header.axis_name(axis)}  # {describe_loop(header, axis)}"
        elif node_id is not None:
            node = analysis.graph.nodes[node_id]
            yield f"{'  ' * depth}{node.op} {node.name}  {describe_vector(analysis, node_id)}".rstrip()


def _print_candidates(reports: list[dict[str, Any]], device: "Device") -> None:
    from ascmodel.execution.cost import spell_count

    rows = (
        (
            each["graph"],
            " ".join(each["loops"]),
            spell_count(each["ub_bytes"]) + " (too large)" * (each["fits"] is False),
            spell_count(each["cores_used"]),
            " ".join(f"{name}={size}" for name, size in each["sizes"].items()),
        )
        for each in reports
    )
    print_table(("candidate", "loops", "UB bytes", "cores", "sizes"), rows)
    click.echo(f"{device.title} has {device.ub_bytes:,} bytes of UB and {device.cores} cores.")
    if missing := sorted({name for each in reports for name in each["missing_sizes"]}):
        click.echo(f"For numbers, give --size NAME=N for {', '.join(missing)}. --largest chooses the tile sizes.")
