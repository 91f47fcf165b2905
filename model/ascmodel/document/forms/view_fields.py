"""The fields of one output. On a node that walks memory they change its `Access`; elsewhere they make a `Pin`."""

from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from ascmodel.document.edits.nodes import start
from ascmodel.document.forms.fields import Field, axes_field, formula_field
from ascmodel.document.forms.node_fields import NodeForm
from ascmodel.document.questions import Answer, Proposal, Question
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import widened
from ascmodel.ir.dtypes import CODES, NAMES, dtype_name
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import Access, PerAxis
from ascmodel.ir.view import NO_PIN
from ascmodel.names import some
from ascmodel.ops.access import generalise, lift_access, reordered
from ascmodel.ops.derivation import derive
from ascmodel.symbols import ONE, ZERO, Expr, at_most

Column = Literal["repeats", "strides"]

_COMMON = "float32 float16 bfloat16 int32 int64 int16 int8 uint8 uint16 uint32 uint64 bool"
_DTYPES = tuple((str(code), NAMES[code]) for code in dict.fromkeys((*map(CODES.__getitem__, _COMMON.split()), *NAMES)))
_PRESETS = {"follow": None, "loops": Access(), "empty": Access(axes=())}


class ViewForm:
    def __init__(self, form: NodeForm, port: int) -> None:
        self._form, self._port, self._header = form, port, form.header
        self.view = form.analysis.plain_views(form.node_id)[port]
        self._pin, self._access = form.node.pin(port), form.node.params.access

    @property
    def has_access(self) -> bool:
        return self._form.family.has_access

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
        family = form.family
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
        if self._access or not self.has_access:
            return self._access or Access()
        return lift_access(self._header, self.view, self._form.family.base(self._form.context))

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
        data = self._data(axis) if key == "extents" else None
        is_weight = data is not None and data.view.extents[axis] is ONE
        given = dict(getattr(data._access if data and not self._access else self._access, key, ())).get(axis)

        def write(value: Expr | None) -> Proposal:
            if (
                data
                and (is_weight or value is ONE)
                and all(each._is_plain_load(data, axis) for each in data._readers())
            ):
                return data._with_loads(label, axis, value) if is_weight else self._as_weight(label, data, axis)
            return self._set_entry(label, key, axis, value)

        return formula_field(self._header, label, given or derived, write, is_given=given is not None)

    def _set_entry(self, label: str, key: str, axis: int, value: Expr | None) -> Edit:
        access = self._present()
        changes = {key: _with(getattr(access, key), axis, value)}
        if key == "extents" and (whole := self._buffer_extent(axis)):
            # Reading less of a buffer does not move its rows closer together.
            kept = dict(access.parent).get(axis, whole)
            changes["parent"] = _with(access.parent, axis, kept if value or kept is not whole else None)
        return self._set_access(label, replace(access, **changes))

    def _readers(self) -> list["ViewForm"]:
        analysis = self._form.analysis
        return [ViewForm(NodeForm(analysis, key), 0) for key in sorted(analysis.wiring.consumers[self._form.node_id])]

    def _data(self, axis: int) -> "ViewForm | None":
        """A Load's Data, if that has the axis."""
        form, tensor = self._form, self._form.context.tensor(0)
        is_read = tensor and form.family.is_load and tensor.family.is_input and axis in tensor.view.extents
        return (
            ViewForm(NodeForm(form.analysis, source.node), 0) if is_read and (source := form.node.inputs[0]) else None
        )

    def _is_plain_load(self, data: "ViewForm", axis: int) -> bool:
        """Whether its addresses follow from the shape of the Data."""
        context, access = self._form.context, self._access or Access()
        if not context.family.is_load or access.strides or self._form.node.is_pinned or axis not in self.view.extents:
            return False
        # An offset within the innermost row holds whatever becomes of another axis.
        inner = reordered(data.view.axes, data._access.order if data._access else ())[-1]
        return context.offset is ZERO or (inner != axis and bool(at_most(context.offset + 1, data.view.extents[inner])))

    def _as_weight(self, label: str, data: "ViewForm", axis: int) -> Proposal:
        """A repeat of 1 makes a weight, not a slice. But other Loads may need all of the Data."""
        whole, form = data._with_loads(label, axis, ONE), self._form
        others = [each._form for each in data._readers() if each.view.extents[axis] is not ONE]
        if not (names := [other.node.name for other in others if other.node_id != form.node_id]):
            return whole
        name, index = data._form.node.name, form.analysis.index
        answers = {
            "data": Answer(tr("Change the Data and all its Loads"), widened(whole, index)),
            "load": Answer(tr("Read a slice here"), widened(self._set_entry(label, "extents", axis, ONE), index)),
        }
        return Question(tr("{data} is also read by {loads}.", data=name, loads=some(names)), (), answers)

    def _with_loads(self, label: str, axis: int, value: Expr | None) -> Edit:
        """A Data gets this extent, and its Loads read all of it."""
        draft, access = start(self._form.analysis), self._present()
        draft.take(edit := self._set_access(label, replace(access, extents=_with(access.extents, axis, value))))
        for load in self._readers():
            if own := load._access:
                own = replace(own, extents=_with(own.extents, axis, value), parent=_with(own.parent, axis, None))
                # One that is left with nothing of its own follows the Data again.
                follows = _is_only_on(own, axis) and _is_only_on(access, axis)
                draft.take(load._form.set_params(label, access=None if follows else own))
        return draft.edit(edit.label)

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


def _is_only_on(access: Access, axis: int) -> bool:
    """It departs from a plain walk in nothing but this extent."""
    return replace(access, extents=_with(access.extents, axis, None)) == Access()


def _with(pairs: PerAxis, axis: int, value: Expr | None) -> PerAxis:
    return tuple((key, each) for key, each in {**dict(pairs), axis: value}.items() if each is not None)
