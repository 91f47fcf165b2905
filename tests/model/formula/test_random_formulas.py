"""Seeded random formulas: NumPy, the graph, the printed formula and its graph all give the same."""

import random

import numpy as np
import pytest

from ascmodel.execution.program import program_of
from ascmodel.execution.run import run
from ascmodel.formula.reader import read_formula
from ascmodel.formula_view.writer import write_formula
from tests.model.formula.printing import assert_prints_right, assert_same

SIZES = {"a": 2, "b": 3, "c": 4, "d": 6}


def a_slice(dice):
    bound = lambda: dice.choice(["", "", 0, 1, 2, -1, -2, 9])  # noqa: E731
    return dice.choice(
        [":", ":", "None", 0, -1, f"{bound()}:{bound()}", f"{bound()}:{bound()}:{dice.choice([2, -1, -2, 3])}"]
    )


def a_step(dice, x, y, value):
    rank = value.ndim
    dim, dims = dice.randrange(-rank, rank or 1), tuple(dice.sample(range(rank), dice.randint(min(rank, 1), rank)))
    factor, reduction = dice.choice([2, 3, 4]), dice.choice(["sum", "mean", "max", "min", "var"])
    shape = dice.choice(["-1", f"{x}.shape[0], -1", f"-1, {x}.shape[-1]", f"{factor}, -1", f"-1, {factor}"])
    return dice.choice(
        [
            f"{x} {dice.choice('+-*')} {y}",
            f"{x} {dice.choice('+-*')} {y}",
            f"{dice.choice([0.5, 2, -1])} {dice.choice('+-*')} {x}",
            f"np.{dice.choice(['tanh', 'abs', 'negative', 'square'])}({x})",
            f"np.maximum({x}, {y}) / (np.abs({x}) + 1)",
            f"np.where({x} > {y} + 0.0123, {x}, 0.5)",
            f"{x}.{reduction}({dice.choice([dim, dims])}, keepdims={dice.random() < 0.6})",
            f"{x} - {x}.{dice.choice(['mean', 'max'])}({dim}, keepdims=True)",
            f"{x}[{', '.join(str(a_slice(dice)) for _ in range(dice.randint(1, rank or 1)))}]",
            f"{x}[..., {a_slice(dice)}]",
            f"{x}.transpose({dice.sample(range(rank), rank)})",
            f"np.flip({x}, {dim})",
            f"{x}.reshape({shape})",
            f"np.concatenate([{x}, {y}], {dim})",
            f"np.stack([{x}, {y}], {dim})",
            f"np.split({x}, 2, {dim})[{dice.randrange(2)}]",
            f"np.repeat({x}, 2, {dim})",
            f"np.roll({x}, 1, {dim})",
            f"{x} @ {y}",
        ]
    )


def random_formula(dice, *, is_symbolic):
    dims = dice.choices(list(SIZES), k=dice.randint(1, 4))
    shapes = {"x": dims, "y": [dice.choice([dim, dim, "1"]) for dim in dims[dice.randrange(len(dims)) :]]}
    generator = np.random.default_rng(dice.randrange(2**32))
    values = {
        name: generator.normal(size=[SIZES.get(dim, 1) for dim in shape]).astype(np.float32)
        for name, shape in shapes.items()
    }
    lines, wanted = [], dice.randint(2, 9)
    while len(lines) < wanted:
        x, y = dice.choice(list(values)[-2:]), dice.choice(list(values))
        step = a_step(dice, x, y, values[x]) if values[x].ndim else f"{x} * {y}"
        try:
            value = np.asarray(eval(step, {"np": np}, dict(values)))
        except (ValueError, IndexError):
            continue
        if 0 < value.size < 3000 and value.dtype == np.float32 and np.abs(value).max() < 100:
            values[f"t{len(lines)}"] = value
            lines.append(f"    t{len(lines)} = {step}\n")
    results = [list(values)[-1], *dice.sample(list(values), dice.randrange(3))]
    spelled = {
        name: [dim if is_symbolic else str(SIZES.get(dim, 1)) for dim in shape] for name, shape in shapes.items()
    }
    parameters = ", ".join(f'{name}: "float32[{", ".join(shape)}]"' for name, shape in spelled.items())
    text = f"import numpy as np\ndef f({parameters}):\n{''.join(lines)}    return {', '.join(results)}\n"
    return text, [values["x"], values["y"]], [values[name] for name in results]


def assert_agrees(text, inputs, expected):
    document = read_formula(text)
    sizes = {name: SIZES[name] for name in program_of(document).symbols}
    result = run(document, sizes, {f"in{index}": array.ravel() for index, array in enumerate(inputs)})
    assert result.is_complete, (text, result.findings)
    assert_same(expected, list(result.outputs.values()), 1e-4)
    assert_prints_right(write_formula(document).text, result)


@pytest.mark.parametrize("seed", range(4))
def test_random_formulas_agree_with_numpy(seed):
    dice = random.Random(seed)
    for _ in range(25):
        assert_agrees(*random_formula(dice, is_symbolic=False))
