"""The fields of one node: its name, its intent and its attributes."""

import math
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.document import Document
from ascmodel.document.edits import nodes
from ascmodel.document.edits.axes import formula_text, read_formula
from ascmodel.document.edits.reductions import reduce_over
from ascmodel.document.forms.fields import Field, axes_field, formula_field, read_whole, split_list
from ascmodel.document.questions import Proposal
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.enums import kept_name
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import AXIS_FIELDS, AttrValue
from ascmodel.ir.view import NO_PIN
from ascmodel.ops.scalars import real_value, scalar_value, spelled
from ascmodel.symbols import Expr, as_expr

SHARE = "*"
"""Among the pieces of a Split: an equal share of what the others leave."""

_KINDS = {bool: "bool", int: "int", float: "float", tuple: "list_int", Expr: "expression"}


class NodeForm:
    def __init__(self, analysis: Analysis, node_id: int, document: Document | None = None) -> None:
        """With the `document`, an edit reaches the other graphs of the kernel too."""
        self.analysis, self.node_id, self._document = analysis, node_id, document
        self.context = analysis.context(node_id)
        self.node, self.header, self.family = self.context.node, self.context.header, self.context.family

    def title(self, label: str) -> str:
        return tr("Change {field} of {name}", field=label, name=self.node.name)

    def update(self, label: str, **fields: Any) -> Edit:
        return nodes.update(self.analysis, self.node_id, self.title(label), **fields)

    def set_params(self, label: str, **fields: Any) -> Edit:
        return self.update(label, params=replace(self.node.params, **fields))

    def main_fields(self) -> list[Field]:
        name = Field(tr("Name"), self.node.name, partial(nodes.rename, self.analysis, self.node_id))
        attrs = [self._attribute(key) for key in {**self.context.spec.attrs, **self.node.attrs} if self._is_shown(key)]
        return [name, *self._parameters(), *self._counts(), *attrs]

    def schedule_fields(self) -> list[Field]:
        """The loops, and what an imported node keeps for the scheduler."""
        label, is_given = tr("Loops"), self.node.loops is not None
        loops = axes_field(
            self.header,
            label,
            self.node.loops or self.header.nest,
            lambda ids: self.update(label, loops=ids),
            is_given=is_given,
        )
        return [] if self.header.fused else [loops]

    def kept_text(self) -> str:
        def text(path: str, value: AttrValue) -> str:
            return self._named(value) if path.endswith(AXIS_FIELDS) else kept_name(path, value) or self._spelled(value)

        return "\n".join(f"{path}: {text(path, value)}" for path, value in self.analysis.kept(self.node_id).items())

    def _named(self, axes: AttrValue) -> str:
        if isinstance(axes, tuple):
            return f"[{', '.join(map(self._named, axes))}]"
        return self.header.axis_name(axes) if isinstance(axes, int) and axes >= 0 else self._spelled(axes)

    def _is_shown(self, key: str) -> bool:
        """The toolchain fills these in for itself."""
        return key in self.node.attrs or self.node.op not in ("Scalar", "Split") or key == "value"

    def _parameters(self) -> Iterator[Field]:
        meaning, chosen, params = self.family.parameter, self.family.chosen(self.context), self.node.params
        if meaning == "order":
            label = tr("Order")
            yield axes_field(
                self.header, label, chosen, lambda ids: self.set_params(label, axes=ids), is_given=bool(params.axes)
            )
        elif meaning:
            label = {"reduced": tr("Reduce over"), "broadcast": tr("Expand"), "along": tr("Along")}[meaning]
            views = self.analysis.derived(self.node_id)
            offered = dict.fromkeys((*(views[0].axes if views else ()), *chosen))
            yield Field(
                label,
                ",".join(map(str, chosen)),
                partial(self._choose_axes, label),
                "choice" if meaning == "along" else "several",
                tuple((str(axis), self.header.axis_name(axis)) for axis in offered),
            )
        if meaning == "broadcast":
            yield from (self._target(chosen, axis) for axis in chosen)
        if self.context.spec.family.has_pieces:
            pieces = (formula_text(self.header, size) if size else SHARE for size in params.sizes)
            hint = tr("A size for each output, with commas. A * takes an equal share of the rest.")
            yield Field(tr("Pieces"), ", ".join(pieces), self._write_pieces, hint=hint)

    def _targets(self) -> dict[int, Expr | None]:
        return dict(zip(self.node.params.axes or (), self.node.params.sizes, strict=False))

    def _choose_axes(self, label: str, text: str) -> Proposal:
        ids = tuple(map(int, split_list(text)))
        if self.family.expands:
            return self._expand(label, ids, self._targets())
        if self.family.reduces:
            return reduce_over(self.analysis, self.node_id, ids, self.title(label), self._document)
        return self.set_params(label, axes=ids)

    def _expand(self, label: str, ids: tuple[int, ...], targets: dict[int, Expr | None]) -> Edit:
        sizes = tuple(map(targets.get, ids))
        return self.set_params(label, axes=ids, sizes=sizes if any(sizes) else ())

    def _target(self, chosen: tuple[int, ...], axis: int) -> Field:
        label, targets = tr("{axis} to", axis=self.header.axis_name(axis)), self._targets()
        given = targets.get(axis)
        return formula_field(
            self.header,
            label,
            given or self.header.size(axis),
            lambda size: self._expand(label, chosen, {**targets, axis: size}),
            is_given=given is not None,
        )

    def _write_pieces(self, text: str) -> Edit:
        sizes = tuple(None if part == SHARE else read_formula(self.header, part) for part in split_list(text))
        return self.set_params(tr("Pieces"), sizes=sizes)

    def _counts(self) -> Iterator[Field]:
        spec = self.context.spec
        if spec.has_dynamic_inputs or (spec.family.is_output and len(self.node.inputs) > 1):
            resize = partial(nodes.set_input_count, self.analysis, self.node_id)
            yield Field(tr("Inputs"), str(len(self.node.inputs)), lambda text: resize(read_whole(text)))
        if spec.has_dynamic_outputs:
            yield Field(tr("Outputs"), str(len(self.analysis.views(self.node_id))), self._write_output_count)

    def _write_output_count(self, text: str) -> Edit:
        count, label = read_whole(text), tr("Outputs")
        if not 0 < count <= nodes.MAX_PORTS:
            raise InputError(tr("A node has from 1 to {most} outputs.", most=nodes.MAX_PORTS))
        if self.context.spec.family.has_pieces:
            return self.set_params(label, sizes=(*self.node.params.sizes, *[None] * count)[:count])
        return self.update(label, pins=(*self.node.pins, *[NO_PIN] * count)[:count])

    def _attribute(self, key: str) -> Field:
        value = self.node.attrs.get(key)
        kind = self.context.spec.attrs.get(key) or _KINDS.get(type(value), "string")

        def put(new: AttrValue | None) -> Edit:
            attrs = {name: each for name, each in {**self.node.attrs, key: new}.items() if each is not None}
            return self.update(key, attrs=attrs)

        if (self.node.op, key) == ("Scalar", "value"):
            return self._scalar_value()
        if kind == "expression":
            shown = as_expr(value) if isinstance(value, Expr | int) else None
            return replace(formula_field(self.header, key, shown, put, is_given=value is not None), placeholder="0")
        if kind == "bool":
            choices = (("", tr("not set")), ("true", "true"), ("false", "false"))
            text = "" if value is None else str(bool(value)).lower()
            return Field(key, text, lambda chosen: put(chosen == "true" if chosen else None), "choice", choices)
        text = "" if value is None else self._spelled(value)
        return Field(key, text, lambda typed: put(self._read(kind, typed)), placeholder=tr("not set"))

    def _scalar_value(self) -> Field:
        """A number, or an expression in which an axis's name stands for its size."""

        def read(typed: str) -> str | Expr:
            text = unicodedata.normalize("NFKC", typed)
            if scalar_value(text) is not None:
                return text
            with suppress(InputError):
                formula = read_formula(self.header, text)
                if formula.symbols <= {*self.header.stand_ins, *self.header.symbols}:
                    return formula if formula.symbols else spelled(formula, self.node.params.dtype)
            raise InputError(tr("Enter a number, such as 1e-6, or an expression of axes, such as 1/z1."))

        def preview(typed: str) -> str:
            formula = value if typed == shown else read(typed)
            with suppress(InputError):  # a division by zero has its finding
                if isinstance(formula, Expr) and (
                    number := real_value(self.header.resolve(formula), self.header.samples)
                ):
                    return f"= {number:g}"
            return ""

        def write(typed: str) -> Edit:
            return self.update("value", attrs={**self.node.attrs, "value": read(typed)}, spelling=None)

        value = self.node.attrs.get("value", "")
        shown, names = self._spelled(value), [axis.name for axis in self.header.axes]
        return Field("value", shown, write, preview=preview, names=lambda: names)

    def _read(self, kind: str, text: str) -> AttrValue | None:
        text = unicodedata.normalize("NFKC", text) if kind == "float" else text
        number = scalar_value(text)
        if not text:
            return None
        if kind == "float":
            if number is None or not math.isfinite(number):
                raise InputError(tr("Enter a number, such as 0.5 or 1e-6."))
            return number
        if kind == "list_int":
            return tuple(map(read_whole, split_list(text)))
        return read_whole(text) if kind == "int" else text

    def _spelled(self, value: AttrValue) -> str:
        if isinstance(value, tuple):
            return f"[{', '.join(map(self._spelled, value))}]"
        return formula_text(self.header, value) if isinstance(value, Expr) else str(value)
