import pytest

from ascmodel import AscGraphBuilder
from ascmodel.document.fixing import make_compile
from ascmodel.execution.run.equivalence import compare_values
from ascmodel.findings import Severity
from tests.model.compiling.graphs import finish, start
from tests.model.compiling.test_rules import on

BOTH = ("v1", "v2")
CASES = [
    ("ClipByValue", "scalar tensor tensor", BOTH, "compile-clip-single"),
    ("ClipByValue", "scalar single single", BOTH, "compile-clip-single"),
    ("ClipByValue", "scalar scalar scalar", (), None),
    ("ClipByValue", "single tensor tensor", BOTH, "compile-clip-single"),
    ("ClipByValue", "wide-scalar scalar tensor", BOTH, "compile-clip-single"),
    ("ClipByValue", "wide-single tensor single", BOTH, "compile-clip-single"),
    ("ClipByValue", "wide-single scalar scalar", (), None),
    ("ClipByValue", "tensor wide-single scalar", (), None),
    ("MaskedFill", "tensor scalar tensor", BOTH, "scalar-input"),
    ("MaskedFill", "tensor single tensor", BOTH, "missing-broadcast"),
    ("MaskedFill", "scalar tensor tensor", (), None),
    ("Remainder", "single tensor", BOTH, "missing-broadcast"),
    ("Remainder", "wide-single tensor", (), None),
    ("LogicalAnd", "single tensor", ("v1",), "missing-broadcast"),
    ("LogicalAnd", "tensor single", (), None),
    ("Add", "scalar scalar", (), None),
]


def applied(op, forms, soc):
    builder, names = AscGraphBuilder("g").loops([16, 64]), []
    for port, form in enumerate(forms.split()):
        dtype, name = "uint8" if (op, port) == ("MaskedFill", 1) else "float32", f"in{port}"
        if form.endswith("scalar"):
            builder.scalar(name, port / 4 if dtype == "float32" else 1, dtype)
        else:
            builder.data(f"x{port}", dtype=dtype, shape=None if form == "tensor" else [1, 1]).load(name, f"x{port}")
        if form.startswith("wide"):
            builder.broadcast(f"wide{port}", name, shape=[16, 64])
        names.append(f"wide{port}" if form.startswith("wide") else name)
    return on(finish(builder.op(op, "result", names), "result"), soc)


@pytest.mark.parametrize("soc", BOTH)
@pytest.mark.parametrize(("op", "forms", "socs", "code"), CASES)
def test_a_small_input_fails_where_the_kernel_takes_its_length_from_it(op, forms, socs, code, soc):
    document = applied(op, forms, soc)
    errors = [found.code for found in document.findings() if found.severity is Severity.ERROR]
    assert errors == [code] * (soc in socs)
    document.change(make_compile(document).edit)
    assert document.verdict().compiles
    assert all(each.agrees for each in compare_values(applied(op, forms, soc), document, {}, 0).outputs)


@pytest.mark.parametrize(
    ("op", "reader", "socs"), [("Add", "Mul", ["v1"]), ("Mul", "Add", ["v1", "v2"]), ("Add", "Pow", ["v1", "v2"])]
)
def test_a_sum_of_two_scalars_cannot_join_a_vector_function(op, reader, socs):
    builder = start().scalar("a", 1).scalar("b", 2).op(op, "both", ["a", "b"]).op(reader, "result", ["lx", "both"])
    document = finish(builder, "result")
    assert [soc for soc in BOTH if on(document, soc).verdict().compiles] == socs
