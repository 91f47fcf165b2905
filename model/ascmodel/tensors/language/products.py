"""Functions that come down to matrix products or to sums of products."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, FLOATS
from ascmodel.symbols import ONE, product
from ascmodel.tensors.language.elementwise import Functions
from ascmodel.tensors.language.layers import rsqrt, softmax
from ascmodel.tensors.language.reductions import summed
from ascmodel.tensors.language.shapes import swapped
from ascmodel.tensors.terms.arithmetic import add, multiply, where
from ascmodel.tensors.terms.indexing import matrix_product
from ascmodel.tensors.terms.term import Term
from ascmodel.tensors.terms.views import permuted, reshaped


def _linear(x: Term, weight: Term, bias: Term | None = None) -> Term:
    result = matrix_product(x, swapped(weight, 0, -1))
    return result if bias is None else add(result, bias)


def _attention(query: Term, key: Term, value: Term, attn_mask: Any = None, *, scale: Any = None) -> Term:
    width = query.shape[-1]
    factor = scale if scale is not None else width.integer**-0.5 if width.integer else rsqrt(width)
    scores = multiply(matrix_product(query, swapped(key, -1, -2)), factor)
    if attn_mask:
        scores = where(attn_mask, scores, -math.inf) if attn_mask.dtype == BOOL else add(scores, attn_mask)
    return matrix_product(softmax(scores, -1), value)


def _einsum(equation: str, *operands: Term) -> Term:
    given, arrow, result = equation.replace(" ", "").partition("->")
    inputs = given.split(",")
    fits = len(inputs) == len(operands) and all(
        len(set(letters)) == len(letters) == each.rank for letters, each in zip(inputs, operands, strict=True)
    )
    if not (fits and arrow and given.replace(",", "").isalpha() and set(result) <= set(given)):
        raise InputError(tr("Give einsum one letter for each dim, and the result after ->."))
    summed_over = [letter for letter in dict.fromkeys(given) if letter not in result + ","]

    def arranged(place: int, order: Sequence[str]) -> Term:
        letters, each = inputs[place], operands[place]
        moved = permuted(each, [letters.index(letter) for letter in order if letter in letters])
        return reshaped(
            moved, tuple(each.shape[letters.index(letter)] if letter in letters else ONE for letter in order)
        )

    if len(operands) == 2 and summed_over and all(letter in each for letter in summed_over for each in inputs):
        rows, columns = ([letter for letter in result if letter not in other] for other in inputs[::-1])
        if rows and columns and operands[0].dtype in FLOATS:
            batch = [letter for letter in result if letter not in rows + columns]
            sizes = {
                letter: size
                for pair in zip(inputs, operands, strict=True)
                for letter, size in zip(pair[0], pair[1].shape, strict=True)
                if size is not ONE
            }

            def matrix(place: int, *groups: list[str]) -> Term:
                value = arranged(place, [*batch, *groups[0], *groups[1]])
                merged = (product(sizes.get(letter, ONE) for letter in group) for group in groups)
                return reshaped(value, (*value.shape[: len(batch)], *merged))

            order = [*batch, *rows, *columns]
            whole = matrix_product(matrix(0, rows, summed_over), matrix(1, summed_over, columns))
            return permuted(
                reshaped(whole, tuple(sizes.get(letter, ONE) for letter in order)), list(map(order.index, result))
            )
    terms = reduce(multiply, (arranged(place, [*result, *summed_over]) for place in range(len(operands))))
    return summed(terms, tuple(range(len(result), terms.rank))) if summed_over else terms


PRODUCTS: Functions = {
    "linear": _linear,
    "addmm": lambda x, mat1, mat2: add(matrix_product(mat1, mat2), x),
    "outer": lambda x, other: multiply(reshaped(x, (-ONE, ONE)), reshaped(other, (ONE, -ONE))),
    "einsum": _einsum,
    "scaled_dot_product_attention": _attention,
}
