"""The size of one output dimension, with what is wrong with it and where the graph engine would get another."""

from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.rules.arithmetic import engine_size, exact_size, is_negative
from ascmodel.rules.formula import SizeFormula
from ascmodel.rules.source import MAX_RULE_LENGTH, Report
from ascmodel.symbols import Expr, as_expr, assignments

_ROUNDING_TRIALS = 100


def size_of(formula: SizeFormula, values: dict[str, Expr], report: Report) -> Expr | None:
    try:
        size = exact_size(formula, values)
    except ZeroDivisionError:
        report.error("division_by_zero", tr("{text} divides by zero.", text=formula.text), formula.span)
    except OverflowError:
        report.error("no_value", tr("{text} is too large for a size.", text=formula.text), formula.span)
    except InputError as error:
        report.error("no_value", f"{formula.text}: {error.message}", formula.span)
    except ValueError:
        report.error("no_value", tr("{text} takes a root of a negative number.", text=formula.text), formula.span)
    else:
        if is_negative(size):
            message = tr("{text} gives the negative size {size}.", text=formula.text, size=size)
            report.error("negative_size", message, formula.span)
        known = tuple((name, values[name].integer) for name in sorted(formula.symbols))
        trials = min(_ROUNDING_TRIALS, MAX_RULE_LENGTH // (len(report.text) + 1))  # a long rule gets fewer
        if disagreement := _disagreement(formula, known, max(trials, 1)):
            report.warn("engine_differs", _explain(formula, *disagreement), formula.span)
        return size
    return None


@lru_cache(maxsize=4096)
def _disagreement(
    formula: SizeFormula, known: tuple[tuple[str, int | None], ...], trials: int
) -> tuple[dict[str, int], int, int | None] | None:
    """Sizes at which the engine is off, the exact value and the engine's. Symbols with no number are sampled."""
    # A quotient that is rounded at once loses nothing; one that is computed with may.
    risky = any(step in ("Div", "Pow") and after not in ("Floor", "Ceil") for step, after in pairwise(formula.steps))
    sampled = risky and any(value is None for _, value in known)
    for trial in range(1, trials + 1 if sampled else 2):
        sizes = {name: trial + 3 * at if value is None else value for at, (name, value) in enumerate(known)}
        with suppress(ArithmeticError, ValueError):
            exact = exact_size(formula, {name: as_expr(size) for name, size in sizes.items()}).integer
            if exact is not None and exact != (theirs := engine_size(formula, sizes)):
                return sizes, exact, theirs
    return None


def _explain(formula: SizeFormula, sizes: dict[str, int], exact: int, theirs: int | None) -> str:
    text = f"{formula.text} ({assignments(sizes)})" if sizes else formula.text
    if theirs is None:
        return tr("{text} is {exact}, but overflows in the graph engine.", text=text, exact=exact)
    return tr(
        "{text} is {exact}, but the graph engine gets {theirs}, as it uses C's doubles, 32-bit and octal literals.",
        text=text,
        exact=exact,
        theirs=theirs,
    )
