"""How a tensor lies on the axes, and the parts of that which can be fixed by hand."""

from typing import Self

from msgspec import Struct

from ascmodel.symbols import ONE, ZERO, Expr, contiguous_strides


class View(Struct, frozen=True, cache_hash=True, gc=False):
    """The three lists are parallel in a sound graph, but a faulty file can give them any lengths."""

    dtype: int
    axes: tuple[int, ...] = ()
    repeats: tuple[Expr, ...] = ()
    strides: tuple[Expr, ...] = ()

    @classmethod
    def contiguous(cls, dtype: int, axes: tuple[int, ...], repeats: tuple[Expr, ...]) -> Self:
        return cls(dtype, axes, repeats, contiguous_strides(repeats))

    @property
    def extents(self) -> dict[int, Expr]:
        return dict(zip(self.axes, self.repeats, strict=False))

    @property
    def still_axes(self) -> set[int]:
        """Those with stride 0."""
        return {axis for axis, stride in zip(self.axes, self.strides, strict=False) if stride is ZERO}

    @property
    def is_parallel(self) -> bool:
        return len(self.axes) == len(self.repeats) == len(self.strides)

    @property
    def is_contiguous(self) -> bool:
        return self.strides == contiguous_strides(self.repeats)

    @property
    def is_single(self) -> bool:
        return all(repeat is ONE for repeat in self.repeats)


class Pin(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What overrides one derived view. None, as a field or an entry, leaves that part derived."""

    dtype: int | None = None
    axes: tuple[int, ...] | None = None
    repeats: tuple[Expr | None, ...] | None = None
    strides: tuple[Expr | None, ...] | None = None

    @classmethod
    def of(cls, view: View) -> Self:
        return cls(view.dtype, view.axes, view.repeats, view.strides)


NO_PIN = Pin()
