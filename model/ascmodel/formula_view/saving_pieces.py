"""A selection of nodes, saved as a formula that can be added to other graphs."""

import re
from collections.abc import Set
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from ascmodel.analysis.lifting import lift
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.formula_view.writer import write_formula
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Node, Source
from ascmodel.ir.view import Pin, View
from ascmodel.overwriting import write_output


def formula_of_selection(document: Document, index: int, selection: Set[int], name: str) -> str:
    """Its arguments are the wires that enter the selected ops, and its results those that leave them."""
    analysis = document.analysis(index)
    old = analysis.graph.nodes
    families = {key: analysis.spec(key).family for key in selection}
    chosen = {
        key for key, family in families.items() if family.is_scalar or not (family.is_buffer or family.has_offset)
    }
    ends = [
        key
        for key in sorted(chosen)
        if not families[key].is_scalar
        and (analysis.wiring.consumers[key] - chosen or not analysis.wiring.consumers[key])
    ]
    if not ends or analysis.graph.header.fused:
        raise InputError(tr("Select the ops that the piece is to hold."))
    nodes, ids = {key: old[key] for key in chosen}, count(max(old) + 1)
    entering = dict.fromkeys(
        source for key in sorted(chosen) for source in old[key].inputs if source and source.node not in chosen
    )
    loads: dict[Source, Source] = {}
    # The largest input comes first, since the piece is added after the node that gives it.
    for source in sorted(entering, key=lambda each: len(analysis.plain_views(each.node)[each.port].still_axes)):
        given, view = old[source.node], analysis.plain_views(source.node)[source.port]
        if given.op == "Scalar":
            nodes[source.node] = given
            continue
        data, load = next(ids), next(ids)
        pin = Pin.of(View.contiguous(view.dtype, view.axes, view.repeats))
        nodes[data] = Node(
            given.name.removesuffix("_load") + "_out" * bool(source.port),
            "Data",
            (),
            {"index": len(loads)},
            pins=(pin,),
        )
        nodes[load], loads[source] = Node(f"load{load}", "Load", (Source(data),)), Source(load)
    for key in chosen:
        nodes[key] = replace(old[key], inputs=tuple(each and loads.get(each, each) for each in old[key].inputs))
    for number, key in enumerate(ends):
        store, output = next(ids), next(ids)
        nodes[store] = Node(f"store{store}", "Store", (Source(key),))
        nodes[output] = Node(f"output{output}", "Output", (Source(store),), {"index": number})
    header = replace(analysis.graph.header, name=name, schedule=None)
    return write_formula(Document([lift(Graph(header, nodes))], document.soc, document.rules)).text


def save_piece(folder: Path, name: str, formula: str) -> Path:
    """An earlier piece of this name is never replaced."""
    if not re.fullmatch(r"\w[\w ,+()-]{0,79}", name):
        raise InputError(tr("Name the piece with letters, digits and spaces."))
    file = folder / f"{name}.py"
    if file.exists():
        raise InputError(tr("There is a piece called {name} already. Choose another name.", name=name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(error.strerror or str(error), folder) from None
    write_output(file, formula)
    return file
