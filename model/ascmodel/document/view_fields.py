"""The fields of one output. On a node that walks memory they change its `Access`; elsewhere they make a `Pin`."""

from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from ascmodel.document.fields import Field, axes_field, formula_field
from ascmodel.document.node_fields import NodeForm
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import CODES, NAMES, dtype_name
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import Access, PerAxis
from ascmodel.ir.view import NO_PIN
from ascmodel.ops.access import generalise, lift_access
from ascmodel.ops.derivation import derive
from ascmodel.ops.families.buffers import Accessor
from ascmodel.symbols import ONE, ZERO, Expr

Column = Literal["repeats", "strides"]

_COMMON = "float32 float16 bfloat16 int32 int64 int16 int8 uint8 uint16 uint32 uint64 bool"
_DTYPES = tuple((str(code), NAMES[code]) for code in dict.fromkeys((*map(CODES.__getitem__, _COMMON.split()), *NAMES)))
_PRESETS = {"follow": None, "loops": Access(), "empty": Access(axes=())}


class ViewForm:
    def __init__(self, form: NodeForm, port: int) -> None:
        self._form, self._port, self._header = form, port, form.header
        self.view = form.analysis.plain_views(form.node_id)[port]
        self._pin, self._access = form.node.pin(port), form.node.params.access
        self._accessor = form.family if isinstance(form.family, Accessor) else None

    @property
    def has_access(self) -> bool:
        return self._accessor is not None

    def fields(self) -> list[Field]:
        view, access = self.view, self._access or Access()
        if not self.has_access or self._pin.axes is not None:
            label, is_given = tr("Axes"), self._pin.axes is not None
            axes = axes_field(
                self._header, label, view.axes, lambda ids: self._repin(label, axes=ids), is_given=is_given
            )
            return [self._dtype(), replace(axes, is_pin=True)]
        fields = [self._dtype(), self._mode()]
        if view.axes:
            for label, key, shown in ((tr("Axes"), "axes", view.axes), (tr("In memory"), "order", access.order)):
                write = partial(self._write_axes, label, key)
                fields.append(
                    axes_field(self._header, label, shown or view.axes, write, is_given=bool(getattr(access, key)))
                )
        return fields

    def rows(self) -> list[tuple[int | None, list[Field]]]:
        """For each axis: its repeat, its stride and, on a node that walks memory, the extent that it is a slice of."""
        view = self.view
        rows = []
        for position in range(max(len(view.axes), len(view.repeats), len(view.strides))):
            axis = view.axes[position] if position < len(view.axes) else None
            cells = [self._cell("repeats", position, axis), self._cell("strides", position, axis)]
            if self.has_access and axis is not None:
                cells.append(self._per_axis(tr("Slice of"), "parent", axis, None))
            rows.append((axis, cells))
        return rows

    def _dtype(self) -> Field:
        form, label, dtype = self._form, tr("dtype"), self.view.dtype
        derived = form.analysis.derived(form.node_id)[self._port].dtype
        # Whether the dtype is this op's own choice shows in whether it follows the parameter.
        probe = replace(form.node, params=replace(form.node.params, dtype=-1))
        is_own = self._pin.dtype is None and derive(form.context.with_node(probe))[self._port].dtype == -1

        def write(text: str) -> Edit:
            if is_own:
                return form.set_params(label, dtype=int(text))
            return self._repin(label, dtype=None if int(text) == derived else int(text))

        choices = _DTYPES if dtype in NAMES else (*_DTYPES, (str(dtype), dtype_name(dtype)))
        release = None if self._pin.dtype is None else partial(self._repin, label, dtype=None)
        hint = "" if is_own else tr("It follows from the inputs, and another choice is a pin. To convert, use a Cast.")
        return Field(label, str(dtype), write, "choice", choices, hint, release=release, is_pin=True)

    def _mode(self) -> Field:
        form, label = self._form, tr("Access")
        family = self._accessor
        assert family
        titles = {"follow": tr(family.follows)}
        if family.is_load or family.is_result or self._access == Access():
            titles["loops"] = tr("Follow the loops")
        titles |= {"empty": tr("Empty"), "given": tr("As given below")}

        def write(mode: str) -> Edit:
            if mode in _PRESETS:
                return form.set_params(label, access=_PRESETS[mode])
            return form.set_params(label, access=replace(self._present(), axes=self.view.axes or form.context.loops))

        mode = next((mode for mode, preset in _PRESETS.items() if preset == self._access), "given")
        return Field(label, mode, write, "choice", tuple(titles.items()))

    def _present(self) -> Access:
        """The access that gives the view as it is, so that an edit changes only what was typed."""
        if self._access or self._accessor is None:
            return self._access or Access()
        return lift_access(self._header, self.view, self._accessor.base(self._form.context))

    def _set_access(self, label: str, access: Access) -> Edit:
        """With nothing left that is given, the node follows its neighbour again, if that changes nothing."""
        context = self._form.context
        given, following = (
            context.with_node(replace(context.node, params=replace(context.params, access=each)))
            for each in (access, None)
        )
        follows = access == Access() and derive(given) == derive(following)
        return self._form.set_params(label, access=None if follows else access)

    def _write_axes(self, label: str, key: str, ids: tuple[int, ...] | None) -> Edit:
        access = replace(self._present(), **{key: ids if key == "axes" else ids or ()})
        return self._set_access(label, access)

    def _cell(self, column: Column, position: int, axis: int | None) -> Field:
        label = tr("Repeat") if column == "repeats" else tr("Stride")
        values, pinned = getattr(self.view, column), getattr(self._pin, column)
        if position >= len(values):
            return Field(label, "")
        if self.has_access and pinned is None and axis is not None:
            return self._per_axis(label, "extents" if column == "repeats" else "strides", axis, values[position])
        entries = [*(pinned or ()), *[None] * len(values)][: len(values)]

        def write(value: Expr | None) -> Edit:
            changed = (*entries[:position], value, *entries[position + 1 :])
            return self._repin(label, **{column: changed if any(changed) else None})

        given = entries[position]
        field = formula_field(self._header, label, given or values[position], write, is_given=given is not None)
        return replace(field, is_pin=True, hold=None if given else partial(write, values[position]))

    def _per_axis(self, label: str, key: str, axis: int, derived: Expr | None) -> Field:
        data = self._own_data(axis, None) if key == "extents" else None
        given = dict(getattr(data._access if data else self._access, key, ())).get(axis)

        def write(value: Expr | None) -> Edit:
            if key == "extents" and (data := self._own_data(axis, value)):
                return data.set_extent(label, axis, value)
            access = self._present()
            changes = {key: _with(getattr(access, key), axis, value)}
            if key == "extents" and (whole := self._buffer_extent(axis)):
                # Reading less of a buffer does not move its rows closer together.
                kept = dict(access.parent).get(axis, whole)
                changes["parent"] = _with(access.parent, axis, kept if value or kept is not whole else None)
            return self._set_access(label, replace(access, **changes))

        return formula_field(self._header, label, given or derived, write, is_given=given is not None)

    def set_extent(self, label: str, axis: int, value: Expr | None) -> Edit:
        access = self._present()
        return self._set_access(label, replace(access, extents=_with(access.extents, axis, value)))

    def _own_data(self, axis: int, value: Expr | None) -> "ViewForm | None":
        """A repeat of 1 makes a weight, not a slice. It goes on the Data, if only this Load follows that."""
        form, context = self._form, self._form.context
        source, tensor = next(iter(form.node.inputs), None), context.tensor(0)
        if not (source and tensor and context.family.is_load and tensor.family.is_input) or self._access:
            return None
        is_alone = form.analysis.wiring.consumers[source.node] == {form.node_id} and context.offset is ZERO
        is_weight = axis in tensor.view.axes and ONE in (value, tensor.view.extents.get(axis))
        return ViewForm(NodeForm(form.analysis, source.node), 0) if is_alone and is_weight else None

    def _buffer_extent(self, axis: int) -> Expr | None:
        context = self._form.context
        extent = context.view().extents.get(axis) if context.spec.family.is_load and context.connected else None
        return extent and generalise(self._header, extent, axis)

    def _repin(self, label: str, **fields: Any) -> Edit:
        node = self._form.node
        pins = [node.pin(port) for port in range(max(len(node.pins), self._port + 1))]
        pins[self._port] = replace(self._pin, **fields)
        # Pins beyond the op's own outputs stand for outputs, so those stay even when empty.
        counts_outputs = (
            len(pins) > len(self._form.context.spec.outputs) and not self._form.context.spec.family.has_pieces
        )
        while pins and pins[-1] == NO_PIN and not counts_outputs:
            pins.pop()
        return self._form.update(label, pins=tuple(pins))


def _with(pairs: PerAxis, axis: int, value: Expr | None) -> PerAxis:
    return tuple((key, each) for key, each in {**dict(pairs), axis: value}.items() if each is not None)
