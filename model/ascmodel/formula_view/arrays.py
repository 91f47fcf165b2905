"""NumPy arrays as source code, with their shapes and dtypes."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ascmodel.formula_view.sizes import WholeSizePrinter
from ascmodel.formula_view.snippets import Snippet, Snippets, binding_of
from ascmodel.formula_view.walks import Cut, cuts_of, dense_shape, end_of, holding, merged, outermost_first, refolded
from ascmodel.ir.dtypes import BFLOAT16, BOOL, DIGITS, FLOAT32, FLOATS, dtype_name
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr, is_one, product
from ascmodel.tensors.terms.affine import Affine
from ascmodel.tensors.terms.sizes import Dims, is_equal, is_within, typical


class Printed(NamedTuple):
    code: Snippet
    shape: Dims
    """What the array really has. It broadcasts to the repeats of the view that it stands for."""
    dtype: int
    is_number: bool = False
    """A Python number, which takes its dtype from the other operands."""


def without_leading_ones(shape: Dims) -> Dims:
    return shape[next((dim for dim, size in enumerate(shape) if size is not ONE), len(shape)) :]


def padded(shape: Dims, rank: int) -> Dims:
    """With or without leading ones."""
    return ((ONE,) * rank + shape)[len(shape) :]


def plain_ones(repeats: Dims) -> Dims:
    return tuple(ONE if is_one(size) else size for size in repeats)


class ArrayPrinter:
    def __init__(self, snippets: Snippets, sizes: WholeSizePrinter) -> None:
        self.snippets, self.sizes = snippets, sizes

    def code(self, template: str, *operands: Printed) -> Snippet:
        return self.snippets.fill(template, *(each.code for each in operands), binding=binding_of(template))

    def changed(self, array: Printed, template: str, shape: Dims | None = None) -> Printed:
        array = self.typed(array)
        return self._kept(
            array, Printed(self.code(template, array), array.shape if shape is None else shape, array.dtype)
        )

    def _kept(self, old: Printed, new: Printed) -> Printed:
        """What only rearranges a value is called as that value is."""
        if new.code.hint == "t":
            new.code.hint = old.code.hint
        return new

    def dtype(self, dtype: int) -> str:
        return {BFLOAT16: "bfloat16", BOOL: "np.bool_"}.get(dtype, f"np.{dtype_name(dtype)}")

    def typed(self, array: Printed) -> Printed:
        if not array.is_number:
            return array
        return Printed(self.code(f"{self.dtype(array.dtype)}({{0}})", array), (), array.dtype)

    def cast(self, array: Printed, dtype: int) -> Printed:
        if array.dtype == dtype:
            return array
        if (
            array.is_number
            and array.dtype in FLOATS
            and dtype in FLOATS
            and DIGITS[dtype] >= DIGITS[array.dtype] >= DIGITS[FLOAT32]
        ):
            return array._replace(dtype=dtype)
        return self.changed(array, f"{{0}}.astype({self.dtype(dtype)})")._replace(dtype=dtype)

    def fitted(self, array: Printed, shape: Dims, *, exactly: bool = False) -> Printed:
        """To a shape that differs only in its ones. Leading ones matter only `exactly`."""
        wanted = shape if exactly else without_leading_ones(shape)
        given = array.shape if exactly or len(array.shape) > len(shape) else without_leading_ones(array.shape)
        if [size is ONE for size in given] == [size is ONE for size in wanted]:
            return array
        keys, left = [], list(array.shape)
        for size in wanted:
            while size is not ONE and left[0] is ONE:
                keys.append("0")
                left.pop(0)
            keys.append("None" if size is ONE and not (left and left[0] is ONE) else ":")
            left = left[keys[-1] == ":" :]
        return self.indexed(array, [*keys, *["0"] * len(left)], wanted)

    def indexed(self, array: Printed, keys: Sequence[str], shape: Dims) -> Printed:
        return array if set(keys) <= {":"} else self.changed(array, f"{{0}}[{_subscript(keys)}]", shape)

    def spread(self, array: Printed, shape: Dims, *, exactly: bool = False) -> Printed:
        """With all the elements that it stands for."""
        given = padded(array.shape, len(shape))
        if all(have is not ONE or size is ONE for have, size in zip(given, shape, strict=True)):
            return self.fitted(self.typed(array), given, exactly=exactly)
        shape = shape if exactly else padded(shape, max(len(without_leading_ones(shape)), len(array.shape)))
        return self.changed(array, f"np.broadcast_to({{0}}, {self.sizes.shape(shape)})", shape)

    def arranged(self, array: Printed, labels: Sequence[Hashable], wanted: Sequence[Hashable]) -> Printed:
        """`labels` name the last dims of the array. All that are not 1 must be among the wanted."""
        names = [*[None] * len(array.shape), *labels][len(labels) :]
        sizes = {name: size for name, size in zip(names, array.shape, strict=True) if size is not ONE}
        moving = iter([names.index(name) for name in wanted if name in sizes])
        order = [dim if size is ONE else next(moving) for dim, size in enumerate(array.shape)]
        if order != sorted(order):
            moved = [dim - len(order) for dim, source in enumerate(order) if dim != source]
            method = "T" if len(order) == 2 else f"swapaxes({moved[0]}, {moved[1]})" if len(moved) == 2 else ""
            template = f"{{0}}.{method or f'transpose{tuple(order)}'}"
            array = self.changed(array, template, tuple(array.shape[dim] for dim in order))
        return self.fitted(array, tuple(sizes.get(name, ONE) for name in wanted))

    def read(self, buffer: Printed, address: Affine, rank: int) -> Printed:
        """The elements at an address, as the dims of its view."""
        extents = {loop.axis: loop.extent for loop, _ in address.steps}
        shape = without_leading_ones(tuple(extents.get(dim, ONE) for dim in range(rank)))
        cuts = cuts_of(address, buffer.shape)
        if cuts is None and (folded := refolded(address, product(buffer.shape))):
            buffer = self.changed(buffer, f"{{0}}.reshape({self.sizes.join(folded)})", folded)
            cuts = cuts_of(address, folded)
        if cuts is None and (fewer := merged(address)) != address and cuts_of(fewer, buffer.shape):
            return self.changed(self.read(buffer, fewer, rank), f"{{0}}.reshape({self.sizes.join(shape)})", shape)
        if cuts is None and (cuts := cuts_of(address, (product(buffer.shape),))):
            buffer = self.changed(buffer, "{0}.reshape(-1)", (product(buffer.shape),))
        if cuts is None:
            flat = buffer if len(buffer.shape) == 1 else self.changed(buffer, "{0}.reshape(-1)")
            return self.changed(flat, f"{{0}}[{self._places(address, rank)}]", shape)
        dims = [cut.dim for cut in cuts if cut.dim is not None]
        if all(self._key(cut, size) == ":" or size is ONE for cut, size in zip(cuts, buffer.shape, strict=True)):
            return self.arranged(buffer, [cut.dim for cut in cuts], range(rank))
        keys = [self._key(cut, size) for cut, size in zip(cuts, buffer.shape, strict=True)]
        if dims != sorted(dims):
            return self.arranged(self.indexed(buffer, keys, tuple(extents[dim] for dim in dims)), dims, range(rank))
        for place in reversed([place for place, cut in enumerate(cuts) if cut.dim is not None]):
            dim = cuts[place].dim or 0
            keys[place + 1 : place + 1] = ["None"] * (min([each for each in dims if each > dim] + [rank]) - dim - 1)
        return self.indexed(buffer, keys, shape)

    def _key(self, cut: Cut, size: Expr) -> str:
        if cut.dim is None:
            return "-1" if size is not ONE and is_equal(cut.start + ONE, size) else self.sizes(cut.start)
        last = cut.start + (cut.length - ONE) * cut.step
        step = "" if cut.step is ONE else self.sizes(cut.step)
        if cut.is_flipped:
            start = "" if is_equal(last + ONE, size) else self.sizes(last)
            # A stop of -1 would count from the end, so one that may be -1 is counted from there.
            before = cut.start - ONE if is_within(ONE, cut.start) else cut.start - ONE - size
            stop = "" if is_within(cut.start + ONE, cut.step) else self.sizes(before)
            return f"{start}:{stop}:{self.sizes(-cut.step)}"
        start = "" if cut.start is ZERO else self.sizes(cut.start)
        stop = "" if is_within(size, last + cut.step) else self.sizes(last + ONE)
        return f"{start}:{stop}:{step}".removesuffix(":")

    def _places(self, address: Affine, rank: int) -> str:
        parts = [] if address.start is ZERO and address.steps else [self.sizes(address.start)]
        for loop, stride in address.steps:
            inner = rank - 1 - loop.axis
            counting = f"np.arange({self.sizes(loop.extent)})" + ("[:" + ", None" * inner + "]") * bool(inner)
            parts.append(counting if stride is ONE else f"{self.sizes.tight(stride)} * {counting}")
        return " + ".join(parts)

    def last_where_still(self, value: Printed, view: View) -> Printed:
        """Along a stride of 0, a Store writes one place again and again."""
        strides = padded(view.strides, len(value.shape))
        stays = [stride is ZERO and size is not ONE for stride, size in zip(strides, value.shape, strict=True)]
        shape = tuple(ONE if still else size for still, size in zip(stays, value.shape, strict=True))
        return self.indexed(value, ["-1:" if still else ":" for still in stays], shape)

    def written(self, stores: Sequence[tuple[Printed, Affine, int]], hint: str) -> Printed:
        """A buffer after these Stores, each a value, its address and the rank of its view."""
        value, address, rank = stores[0]
        if len(stores) == 1 and (shape := dense_shape(address)) is not None:
            extents = {loop.axis: loop.extent for loop, _ in address.steps}
            value = self.spread(value, tuple(extents.get(dim, ONE) for dim in range(rank)))
            order = [dim for dim, *_ in outermost_first(address)]
            value = value if order == sorted(order) else self.arranged(value, range(rank), order)
            falling = [loop.axis for loop, stride in address.steps if typical(stride) < 0]
            flips = iter(["::-1" if dim in falling else ":" for dim in order])
            return self.indexed(value, [":" if size is ONE else next(flips) for size in value.shape], value.shape)
        addresses = [address for _, address, _ in stores]
        shape = holding(addresses) or (ONE,)
        shape = shape if all(cuts_of(address, shape) for address in addresses) else (product(shape),)
        updates = [self._update(shape, *store) for store in stores]
        template = f"np.zeros({self.sizes.shape(shape)}, {self.dtype(value.dtype)})"
        zeros = self.snippets.make(binding_of(template), template, key=tuple(updates))
        zeros.updates, zeros.hint = updates, hint
        whole, end = Printed(zeros, shape, value.dtype), end_of(addresses)
        if is_equal(end, product(shape)):
            return whole
        return self.changed(whole, f"{{0}}.reshape(-1)[:{self.sizes(end)}]", (end,))

    def _update(self, shape: Dims, value: Printed, address: Affine, rank: int) -> tuple[Snippet, Snippet]:
        if (cuts := cuts_of(address, shape)) is None:
            return self.code(self._places(address, rank)), value.code
        keys = [self._key(cut, size) for cut, size in zip(cuts, shape, strict=True)]
        dims = [cut.dim for cut in cuts if cut.dim is not None]
        return self.code(_subscript(keys)), self.arranged(value, range(rank), dims).code


def _subscript(keys: Sequence[str]) -> str:
    keys = list(keys)
    lead = next((place for place, key in enumerate(keys) if key != ":"), 0)
    if lead > 1 and keys[-1] != ":":
        return ", ".join(["...", *keys[lead:]])
    while len(keys) > 1 and keys[-1] == ":":
        keys.pop()
    return ", ".join(keys)
