"""The `ir_def` of a node: its ports come from the catalogue, unless the file that it came from named others."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ops.family import OpSpec

PortSide = Literal["input", "output"]

_DYNAMIC = {"input": 2, "output": 1}


class Ports(NamedTuple):
    side: PortSide
    names: tuple[str, ...]
    kinds: tuple[int, ...]
    nums: tuple[int, ...]

    @property
    def fields(self) -> dict[str, tuple[Any, ...]]:
        return dict(zip(_paths(self.side), self[1:], strict=True))

    def labels(self) -> list[str]:
        """A name for each edge: `x0`, `x1`, ... on a dynamic port."""
        return [
            f"{name}{index}" if kind == _DYNAMIC[self.side] else name
            for name, kind, num in zip(self.names, self.kinds, self.nums, strict=True)
            for index in range(num)
        ]


def ports_of(spec: OpSpec, kept: Mapping[str, Any], side: PortSide, count: int) -> Ports:
    """The ports for `count` edges. Their nums add up to another number if the op cannot have so many, or so few."""
    return _ports(spec, side, count, *map(kept.get, _paths(side)))


def drop_usual_ports(spec: OpSpec, flat: dict[str, Any], side: PortSide, count: int) -> None:
    """Leave in a node's fields only what `ports_of` would not give anyway."""
    names, kinds, nums = _paths(side)
    if flat.keys() & {names, "ir_def.type"}:
        stated = {names: flat.pop(names, ()), kinds: flat.pop(kinds, ()), nums: flat.pop(nums, None)}
        if stated[names] and not stated[kinds]:
            stated[kinds] = (0,) * len(stated[names])
        usual = ports_of(spec, {}, side, count)
        if (stated[names], stated[kinds]) != (usual.names, usual.kinds) and (stated[names] or not count):
            flat.update({names: stated[names], kinds: stated[kinds]})
        if stated[nums] not in (None, ports_of(spec, flat, side, count).nums):
            flat[nums] = stated[nums]


@lru_cache
def _paths(side: PortSide) -> tuple[str, str, str]:
    return f"ir_def.{side}_names", f"ir_def.{side}_ir_type", f"ir_def.{side}_nums"


@lru_cache(maxsize=1024)
def _ports(spec: OpSpec, side: PortSide, count: int, names: Any, kinds: Any, nums: Any) -> Ports:
    dynamic = _DYNAMIC[side]
    if names is None:
        ports = spec.inputs if side == "input" else spec.outputs
        names, kinds = tuple(port.name for port in ports), tuple(dynamic if port.dynamic else 0 for port in ports)
    if not (isinstance(names, tuple) and isinstance(kinds, tuple) and len(names) == len(kinds)):
        raise InputError(tr("The names and the kinds of its ports differ in number."))
    sound = isinstance(nums, tuple) and len(nums) == len(names) and all(type(num) is int and num >= 0 for num in nums)
    if not sound or sum(nums) != count:
        last = max((index for index, kind in enumerate(kinds) if kind == dynamic), default=None)
        nums = tuple(max(count - len(names) + 1, 0) if index == last else 1 for index in range(len(names)))
    return Ports(side, names, kinds, nums)
