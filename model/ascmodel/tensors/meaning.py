"""The formula of a custom op: its ports, and its results for given inputs."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.tensors.function import FormulaText, parameters_of
from ascmodel.tensors.labels import Labels
from ascmodel.tensors.language.values import Variable
from ascmodel.tensors.terms.promotion import known_dtype
from ascmodel.tensors.terms.sizes import Dims
from ascmodel.tensors.terms.term import Term
from ascmodel.tensors.terms.views import argument


class OpSignature(NamedTuple):
    inputs: list[str]
    output_count: int


class Meaning:
    """Read anew for each use, since evaluating a formula changes its variables."""

    def __init__(self, text: str) -> None:
        self._formula = FormulaText(text)
        self._node, self._function = self._formula.entry()
        self.is_numpy = self._formula.is_numpy
        last = self._node.body[-1]
        self.signature = OpSignature(
            [each.arg for each in parameters_of(self._node) if each.arg not in self._function.defaults],
            len(last.value.elts) if isinstance(last, ast.Return) and isinstance(last.value, ast.Tuple) else 1,
        )

    @property
    def labels(self) -> Labels:
        return self._formula.evaluator.labels

    def outputs(self, inputs: Sequence[tuple[int, Dims]]) -> list[tuple[int, Dims]]:
        """From the dtype and shape of each input to those of each result."""
        if len(inputs) != len(self.signature.inputs):
            message = tr("It takes {wanted} inputs, not {given}.", wanted=len(self.signature.inputs), given=len(inputs))
            raise self._formula.evaluator.placed(InputError(message), self._node)
        for dtype, _ in inputs:
            known_dtype(dtype)
        terms = [argument(n, shape, dtype, is_numpy=self.is_numpy) for n, (dtype, shape) in enumerate(inputs)]
        return [(each.dtype, each.shape) for each in self.results(terms)]

    def results(self, inputs: Sequence[Term]) -> list[Term]:
        evaluator = self._formula.evaluator
        evaluator.fixed_names.update(inputs)
        named = dict(zip(self.signature.inputs, map(Variable, inputs), strict=False))
        results = self._formula.results(self._node, self._function, named)
        if len(results) != self.signature.output_count:
            message = tr("End the function with a return that lists its results, as in return a, b.")
        elif any(each.rank not in (0, max(given.rank for given in inputs)) for each in results if inputs):
            message = tr("A result must keep the rank of the inputs. Reduce with keepdim=True.")
        else:
            return results
        raise evaluator.placed(InputError(message), self._node.body[-1])
