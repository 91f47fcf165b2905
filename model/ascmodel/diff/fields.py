"""The fields in which two matched nodes, or two axis tables, differ."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import zip_longest
from math import isclose, isnan
from typing import NamedTuple

from ascmodel.analysis.analysis import Analysis
from ascmodel.diff.gaps import Form
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import dtype_name
from ascmodel.ir.enums import kept_name
from ascmodel.ir.header import Axis, AxisKind, Header
from ascmodel.ir.node import AXIS_FIELDS, AttrValue, Source
from ascmodel.ir.view import View
from ascmodel.ops.families.buffers import named_size
from ascmodel.symbols import ZERO, Expr, Verdict, compare

_FLOAT32_STEP = 2.0**-23
_AXIS_DETAILS = ("align", "bind_block", "allow_oversize", "allow_unaligned_tail")
_KIND_NAMES = {kind.value: kind.name for kind in AxisKind}


class FieldChange(NamedTuple):
    field: str
    """As the toolchain's listings name it: `dtype`, `y1.repeats`, `input x2`, `attr offset`, `axis z0 size`."""
    old: str | None
    """None where that side has no such field."""
    new: str | None


class Fields:
    def __init__(self, old: Analysis, new: Analysis, matches: Mapping[int, int], forms: tuple[Form, Form]) -> None:
        self._old, self._new, self._matches, self._forms = old, new, matches, forms
        self._headers = old.graph.header, new.graph.header
        self._has_views = not any(header.fused for header in self._headers)
        self._by_id = not all(form.has_axis_table for form in forms)
        self.axis_matches = _match_axes(*self._headers, by_id=self._by_id)
        self.skipped: set[str] = set()
        # Most nodes look like many others.
        self._view_changes = cache(lambda olds, news: tuple(self._of_views(olds, news)))
        self._axes_changes = cache(lambda field, olds, news: tuple(self._of_axes(field, olds, news)))
        self._kept_changes = cache(lambda path, was, now: tuple(self._of_kept(path, was, now)))

    def of_node(self, old_id: int, new_id: int) -> Iterator[FieldChange]:
        old, new = self._old.graph.nodes[old_id], self._new.graph.nodes[new_id]
        if old.name != new.name:
            yield FieldChange("name", old.name, new.name)
        if old.op != new.op:
            yield FieldChange("op", old.op, new.op)
        for port, (was, now) in enumerate(zip_longest(old.inputs, new.inputs)):
            if (was and (self._matches.get(was.node), was.port)) != now:
                field = f"input {self._new.spec(new_id).input(port).name}"
                yield FieldChange(field, _source_text(self._old, was), _source_text(self._new, now))
        if old.precedes or new.precedes:
            olds_later, news_later = _followers(self._old, old.precedes), _followers(self._new, new.precedes)
            if set(map(self._matches.get, olds_later)) != news_later.keys():
                names = (", ".join(later.values()) or None for later in (olds_later, news_later))
                yield FieldChange("control edges", *names)
        if (old.attrs and new.attrs) or (self._has_views and (old.attrs or new.attrs)):
            yield from self._of_attrs(*self._attrs(old_id, new_id))
        if not self._has_views:
            return
        yield from self._view_changes(self._old.views(old_id), self._new.views(new_id))
        loops = self._old.graph.header.loops_of(old), self._new.graph.header.loops_of(new)
        if all(loops) or self._new.spec(new_id).group != "buffer" or self._forms[0].lacks == self._forms[1].lacks:
            yield from self._axes_changes("loops", *loops)
        olds, news = self._old.kept(old_id), self._new.kept(new_id)
        for path in sorted({*olds, *news}):
            yield from self._kept_changes(path, olds.get(path), news.get(path))

    def of_header(self) -> Iterator[FieldChange]:
        old, new = self._headers
        if old.engine or new.engine:
            self.skipped.add(tr("the shapes and attributes of the graph engine's ops"))
        if not self._has_views:
            return
        if self._by_id:
            self.skipped.add(tr("the axis table"))
            return
        matched = set(self.axis_matches.values())
        for axis in old.axes:
            if axis.id in self.axis_matches:
                yield from self._of_axis(axis, new.by_id[self.axis_matches[axis.id]])
            else:
                yield FieldChange(f"axis {axis.name}", axis.size.text, None)
        yield from (FieldChange(f"axis {a.name}", None, a.size.text) for a in new.axes if a.id not in matched)

    def _of_axis(self, old: Axis, new: Axis) -> Iterator[FieldChange]:
        has_script = any(form.is_script for form in self._forms)
        has_listing = any(form.is_listing for form in self._forms)
        kinds = (_KIND_NAMES.get(axis.kind, axis.kind) for axis in (old, new))
        origin = *_of_values("kind", *kinds), *self._of_axes("from", old.parents, new.parents)
        changes = [
            *_of_values("name", old.name, new.name),
            *_of_values("size", old.size, new.size),
            *self._unless(has_script, origin),
        ]
        is_half = old.kind not in (AxisKind.ORIGINAL, AxisKind.MERGED)
        partner = (self._of_axes if is_half else _of_values)("split_pair_other_id", old.partner, new.partner)
        changes += self._unless(has_script or has_listing, partner)
        for field in _AXIS_DETAILS:
            details = _of_values(field, getattr(old, field), getattr(new, field))
            changes += self._unless(has_script or has_listing, details)
        return (change._replace(field=f"axis {new.name} {change.field}") for change in changes)

    def _attrs(self, old_id: int, new_id: int) -> list[Mapping[str, AttrValue]]:
        """An IndexExpr is compared by the size that it names, where both sides say which that is."""
        sides = (self._old, old_id), (self._new, new_id)
        sizes = [named_size(side.graph.nodes[node_id], side.graph.header) for side, node_id in sides]
        attrs = [side.attrs(node_id) for side, node_id in sides]
        named = [{**own, "expr": size} for own, size in zip(attrs, sizes, strict=True) if size]
        return [*named] if len(named) == 2 else attrs

    def _of_attrs(self, olds: Mapping[str, AttrValue], news: Mapping[str, AttrValue]) -> Iterator[FieldChange]:
        for name in sorted({*olds, *news}):
            absent = ZERO if name == "offset" else None
            was, now = olds.get(name, absent), news.get(name, absent)
            sides = zip(self._forms, (was, now), (now, was), strict=True)
            is_lost = any(form.is_script and _is_dumped_as(other, own) for form, own, other in sides)
            yield from self._unless(is_lost, _of_values(f"attr {name}", was, now))

    def _of_views(self, olds: tuple[View, ...], news: tuple[View, ...]) -> Iterator[FieldChange]:
        yield from _of_values("outputs", len(olds), len(news))
        for port, (old, new) in enumerate(zip(olds, news, strict=False)):
            prefix = f"y{port}." if max(len(olds), len(news)) > 1 else ""
            yield from _of_values(f"{prefix}dtype", dtype_name(old.dtype), dtype_name(new.dtype))
            yield from self._of_axes(f"{prefix}axes", old.axes, new.axes)
            yield from _of_values(f"{prefix}repeats", old.repeats, new.repeats)
            yield from _of_values(f"{prefix}strides", old.strides, new.strides)

    def _of_kept(self, path: str, was: AttrValue | None, now: AttrValue | None) -> Iterable[FieldChange]:
        old, new = self._forms
        field = path.replace("outputs.0.", "").replace("outputs.", "y").removeprefix("sched.")
        named = (value if value is None else kept_name(path, value) or value for value in (was, now))
        changes = self._of_axes(field, was, now) if path.endswith(AXIS_FIELDS) else _of_values(field, *named)
        is_lost = (was is None and old.may_omit(path, new)) or (now is None and new.may_omit(path, old))
        return self._unless(is_lost, changes)

    def _unless(self, is_lost: bool, changes: Iterable[FieldChange]) -> Iterable[FieldChange]:
        if not is_lost:
            return changes
        self.skipped.update(re.sub(r"^y\d+\.|\..*", "", change.field) for change in changes)
        return ()

    def _of_axes(self, field: str, olds: object, news: object) -> Iterator[FieldChange]:
        """Each side is an axis id, a tuple of them, or None."""
        old, new = self._headers

        def translated(axis: int) -> int | None:
            is_dangling = axis not in old.by_id and axis not in new.by_id
            return axis if is_dangling or self._by_id else self.axis_matches.get(axis, -2)

        if _map_ids(olds, translated) != news:
            yield FieldChange(field, _text(_map_ids(olds, old.axis_name)), _text(_map_ids(news, new.axis_name)))


def _match_axes(old: Header, new: Header, *, by_id: bool) -> dict[int, int]:
    """By name. An axis that keeps its place and its size under another name was renamed."""
    if by_id:
        return {axis: axis for axis in old.by_id if axis in new.by_id}
    namesakes: defaultdict[str, list[int]] = defaultdict(list)
    for axis in reversed(new.axes):
        namesakes[axis.name].append(axis.id)
    matches = {axis.id: namesakes[axis.name].pop() for axis in old.axes if namesakes[axis.name]}
    taken = set(matches.values())
    for was, now in zip(old.axes, new.axes, strict=False):
        if was.id not in matches and now.id not in taken and was.kind == now.kind and _same(was.size, now.size):
            matches[was.id] = now.id
    return matches


def _is_dumped_as(value: AttrValue | None, dumped: AttrValue | None) -> bool:
    """The toolchain's scripts leave out flags and lists, and give floats six decimals."""
    return dumped is None if isinstance(value, bool | tuple) else isinstance(value, float) and dumped == round(value, 6)


def _map_ids(value: object, change: Callable[[int], object]) -> object:
    if isinstance(value, tuple):
        return tuple(_map_ids(item, change) for item in value)
    return change(value) if isinstance(value, int) else value


def _followers(analysis: Analysis, ids: Iterable[int]) -> dict[int, str]:
    """With their names. Some ids may be of deleted nodes."""
    nodes = analysis.graph.nodes
    return {key: nodes[key].name for key in ids if key in nodes}


def _source_text(analysis: Analysis, source: Source | None) -> str | None:
    if source is None or source.node not in analysis.graph.nodes:
        return None
    name = analysis.graph.nodes[source.node].name
    return f"{name}:{source.port}" if source.port or len(analysis.views(source.node)) > 1 else name


def _of_values(field: str, old: object, new: object) -> Iterator[FieldChange]:
    if not _same(old, new):
        yield FieldChange(field, _text(old), _text(new))


def _same(old: object, new: object) -> bool:
    """Sizes may be spelled differently, and the toolchain holds a float in 32 bits."""
    if old == new:
        return True
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, float) and isinstance(new, float):
        return isclose(old, new, rel_tol=_FLOAT32_STEP) or (isnan(old) and isnan(new))
    return isinstance(old, Expr) and isinstance(new, Expr) and compare(old, new) is Verdict.EQUAL


def _text(value: object) -> str | None:
    if isinstance(value, tuple):
        return f"[{', '.join(str(_text(item)) for item in value)}]"
    if isinstance(value, float):
        return f"{value:.8g}"
    return value.text if isinstance(value, Expr) else None if value is None else str(value)
