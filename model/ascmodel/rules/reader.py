"""Rule text to its two halves. Every mistake is gathered, in the order in which the graph engine would meet them."""

from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.rules.formula import C_NUMBER, FormulaError, SizeFormula, check_tokens, compile_steps
from ascmodel.rules.source import Item, Report, RuleSpan
from ascmodel.rules.writer import spell
from ascmodel.symbols import parse

MAX_RANK = 25
_DTYPE_CODES = frozenset(range(43)) - {28}
_UNASSIGNED_DTYPE = 5


@dataclass(frozen=True, slots=True)
class PatternItem:
    """An item of an input: a symbol to bind, a constant to compare, or a mere placeholder."""

    span: RuleSpan
    symbol: str = ""
    constant: int | None = None

    @property
    def reads_data(self) -> bool:
        return self.symbol.startswith("v")


@dataclass(frozen=True, slots=True)
class ShapePattern:
    span: RuleSpan
    slots: tuple[PatternItem, ...] | None
    """None for an input that the rule skips."""


@dataclass(frozen=True, slots=True)
class ShapeHalf:
    inputs: tuple[ShapePattern, ...] = ()
    outputs: tuple[tuple[SizeFormula, ...], ...] = ()
    """If the half is not `sound`, only their number can be trusted."""
    span: RuleSpan = (0, 0)
    sound: bool = False


def read_shape(root: Item, report: Report) -> ShapeHalf:
    errors = report.errors
    shape = _members(root).get("shape")
    if shape is None:
        report.error("shape_missing", tr('A rule is an object with the key "shape".'), _opening(root))
        return ShapeHalf()
    if not isinstance(shape.value, dict | None):
        report.error("uncaught_exception", tr('"shape" must be an object with "inputs" and "outputs".'), shape.span)
        return ShapeHalf()
    inputs, outputs = _entries(shape, "inputs", report), _entries(shape, "outputs", report)
    patterns = tuple(
        ShapePattern(entry.span, None if entry.value is None else tuple(_slot(dim, report) for dim in dims))
        for entry, dims in inputs
    )
    # A refused input symbol still counts as bound, so that one mistake gives one finding.
    bound = {str(dim.value).strip() for _, dims in inputs for dim in dims}
    formulas = _formulas([dim for _, dims in outputs for dim in dims], bound, report)
    for entry, dims in outputs:
        if len(dims) > MAX_RANK:
            message = tr("This output has {rank} dimensions; a shape holds {limit}.", rank=len(dims), limit=MAX_RANK)
            report.error("rank_too_large", message, entry.span)
    misspelt = check_keys(shape, ("inputs", "outputs"), report)
    if not outputs and "outputs" not in misspelt and report.errors == errors:
        report.error("no_outputs", tr('The rule sets no shape. List the outputs under "outputs".'), shape.key_span)
    shapes = tuple(tuple(formulas[dim] for dim in dims if dim in formulas) for _, dims in outputs)
    return ShapeHalf(patterns, shapes, shape.key_span, sound=bool(outputs) and report.errors == errors)


def _members(item: Item) -> dict[str, Item]:
    return item.value if isinstance(item.value, dict) else {}


def _opening(item: Item) -> RuleSpan:
    return item.span[0], item.span[0] + 1


def check_keys(item: Item, known: tuple[str, ...], report: Report) -> set[str]:
    """Report the keys that the engine ignores, and return the known keys that seem to be misspelt."""
    members = _members(item)
    misspelt = set()
    for key, member in members.items():
        if key in known:
            continue
        if meant := get_close_matches(key[:20].lower().strip(), [name for name in known if name not in members], 1):
            misspelt.add(meant[0])
            message = tr("The graph engine ignores the key “{key}”. Did you mean “{meant}”?", key=key, meant=meant[0])
            report.error("misspelt_key", message, member.key_span, (member.key_span, meant[0]))
        else:
            message = tr("The graph engine ignores the key “{key}”.", key=key)
            report.add(Severity.INFO, "unknown_key", message, member.key_span, None)
    return misspelt


def _entries(shape: Item, key: str, report: Report) -> list[tuple[Item, list[Item]]]:
    """Each input or output, with those of its dimensions that are of a usable type."""
    listed = _members(shape).get(key)
    if listed is None or listed.value is None:
        return []
    if not isinstance(listed.value, list):
        report.error(f"{key}_not_array", tr('"{key}" must be a list, with one list per tensor.', key=key), listed.span)
        return []
    entries = []
    for entry in listed.value:
        dims = []
        if not isinstance(entry.value, list | None):
            message = tr('Each tensor is a list of its dimensions, such as ["s0", "s1"].')
            report.error(f"{key}_entry_not_array", message, entry.span)
        for dim in entry.value if isinstance(entry.value, list) else ():
            if dim.value is None or type(dim.value) in (str, int):
                dims.append(dim)
            else:
                report.error(f"{key}_dim_type", tr("A dimension must be a whole number or a string."), dim.span)
        entries.append((entry, dims))
    return entries


def _text(dim: Item) -> str:
    return "" if dim.value is None else str(dim.value)


def _slot(dim: Item, report: Report) -> PatternItem:
    text = _text(dim)
    if text.startswith(("s", "v")) and C_NUMBER.fullmatch(text[1:]):
        return PatternItem(dim.span, symbol=text)
    if text and not C_NUMBER.fullmatch(text):
        message = tr("“{text}” cannot stand in an input. Use a symbol such as s0 or v0, a number, or null.", text=text)
        report.error("bad_input_symbol", message, dim.span)
    is_size = len(text) < 19 and text.strip().isdecimal()
    return PatternItem(dim.span, constant=int(text) if is_size else None)


def _formulas(dims: list[Item], bound: set[str], report: Report) -> dict[Item, SizeFormula]:
    named: dict[Item, dict[str, RuleSpan]] = {}
    for dim in dims:
        try:
            named[dim] = check_tokens(_text(dim))
        except FormulaError as error:
            _refuse(dim, error, report)
    for dim, names in list(named.items()):
        for name, span in names.items():
            if name not in bound:
                report.error("undefined_symbol", tr("No input binds the symbol “{name}”.", name=name), dim.part(*span))
                named.pop(dim, None)
    formulas = {}
    for dim in named:
        try:
            formula = SizeFormula(_text(dim), compile_steps(_text(dim)), dim.span)
        except FormulaError as error:
            _refuse(dim, error, report)
            continue
        formulas[dim] = formula
        if "," in formula.steps:
            message = tr("This is one dimension, not a list: C keeps only what follows the last comma.")
            report.warn("comma_operator", message, dim.span)
    return formulas


def _refuse(dim: Item, error: FormulaError, report: Report) -> None:
    """Offer the rule's spelling of text that is a fair expression anywhere else, such as s0//2."""
    correction = None
    with suppress(InputError):
        correction = dim.span, spell(parse(_text(dim)))
    report.error(error.code, error.message, dim.part(*error.span), correction)


def read_dtypes(root: Item, output_count: int, report: Report) -> tuple[int, ...] | None:
    errors = report.errors
    listed = _members(root).get("dtype")
    if listed is None:
        report.error("dtype_missing", tr('The rule needs a "dtype" list with one code per output.'), _opening(root))
        return None
    if not isinstance(listed.value, list):
        code = "dtype_null" if listed.value is None else "dtype_not_array"
        report.error(code, tr('"dtype" must be a list with one code per output.'), listed.span)
        return None
    for element in listed.value:
        _check_dtype(element, report)
    if report.errors > errors:
        return None
    if output_count and len(listed.value) != output_count:
        message = tr(
            "Outputs: {outputs}. Dtypes: {dtypes}. Give one dtype per output.",
            outputs=output_count,
            dtypes=len(listed.value),
        )
        if len(listed.value) > output_count:
            report.error("output_missing", message, listed.span)
        else:
            report.warn("output_unset", message, listed.span)
    return tuple(element.value for element in listed.value)


def _check_dtype(element: Item, report: Report) -> None:
    if type(element.value) is not int:
        correction = None
        with suppress(InputError):
            correction = (element.span, parse_dtype(element.value)) if isinstance(element.value, str) else None
        code = "dtype_element_null" if element.value is None else "dtype_element_type"
        report.error(code, tr("A dtype is a code, such as 0 for float32 or 1 for float16."), element.span, correction)
    elif element.value not in _DTYPE_CODES:
        report.error("dtype_out_of_range", tr("A dtype code is from 0 to 42, and not 28."), element.span)
    elif element.value == _UNASSIGNED_DTYPE:
        report.warn(
            "dtype_unassigned", tr("No dtype has the code 5, though the graph engine accepts it."), element.span
        )
