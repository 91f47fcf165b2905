"""A printed formula beside the graph that it came from."""

import inspect

import numpy as np

from ascmodel import loads
from ascmodel.execution.program import program_of
from ascmodel.execution.run import run
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.ops.values.arrays import numpy_dtype
from ascmodel.symbols import parse, split_at_commas


def executed(text, sizes, inputs):
    """The results, and the arguments, which are padded where the last row of a buffer is not read to its end."""
    names = {}
    exec(text, names)
    function = list(names.values())[-1]
    arguments, named, given = [], {}, iter(inputs)
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.annotation is int:
            named[name] = sizes[name]
            continue
        dtype, _, dims = parameter.annotation.removesuffix("]").partition("[")
        shape = [int(parse(dim).evaluate(sizes)) for dim in split_at_commas(dims) if dim.strip()]
        arguments.append(np.resize(next(given), shape).astype(numpy_dtype(parse_dtype(dtype))))
    with np.errstate(all="ignore"):
        results = function(*arguments, **named)
    return results if isinstance(results, tuple) else (results,), arguments


def assert_same(results, expected, tolerance):
    assert len(results) == len(expected)
    for result, wanted in zip(results, expected, strict=True):
        assert result.dtype == wanted.dtype or {str(result.dtype), str(wanted.dtype)} == {"bool", "uint8"}
        wanted = wanted.astype(float)
        scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=1)
        np.testing.assert_allclose(np.ravel(result).astype(float), wanted, tolerance, tolerance * scale)


def assert_prints_right(text, original):
    """`original` is a complete run of the graph."""
    sizes, expected = original.plan.sizes, list(original.outputs.values())
    tolerance = 3e-2 if "bfloat16" in text else 4e-3 if "float16" in text else 1e-4
    results, arguments = executed(text, sizes, original.inputs.values())
    assert_same(results, expected, tolerance)
    document = loads(text)
    inputs = {f"in{index}": array.ravel() for index, array in enumerate(arguments)}
    again = run(document, {name: sizes[name] for name in program_of(document).symbols}, inputs)
    assert again.is_complete, again.findings
    assert_same(list(again.outputs.values()), expected, tolerance)
