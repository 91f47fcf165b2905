import pytest

from ascmodel import InputError, load
from ascmodel.document.forms import fields
from ascmodel.document.forms.node_fields import NodeForm
from ascmodel.document.forms.view_fields import ViewForm
from ascmodel.document.search import NodeIndex, find_ops
from ascmodel.formats import ascg
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import Access, Node, Source
from ascmodel.storage.documents import examples


class Subject:
    def __init__(self, example):
        self.document = load(examples()[example])
        self.analysis = self.document.analysis()

    def form(self, name):
        return NodeForm(self.analysis, self.analysis.graph.find(name))

    def field(self, name, label):
        form = self.form(name)
        every = [*form.main_fields(), *ViewForm(form, 0).fields(), *form.schedule_fields()]
        return next(field for field in every if field.label == label)

    def cell(self, name, row, column):
        return ViewForm(self.form(name), 0).rows()[row][1][column]

    def apply(self, edit):
        self.analysis.apply(edit)

    def view(self, name):
        view = ViewForm(self.form(name), 0).view
        return [each.text for each in view.repeats], [each.text for each in view.strides]


@pytest.fixture
def softmax():
    return Subject("softmax")


def test_a_shorter_load_is_a_slice_and_makes_no_pin(softmax):
    softmax.apply(softmax.cell("load", 1, 0).write("z1/2"))
    assert softmax.view("load") == (["s0", "s1/2"], ["s1", "1"])
    assert not softmax.form("load").node.is_pinned
    assert softmax.cell("load", 1, 0).text == "z1/2"
    softmax.apply(softmax.cell("load", 1, 0).release())
    assert softmax.form("load").node.params.access is None


def test_a_stride_elsewhere_is_a_pin_that_can_be_released(softmax):
    before = softmax.form("exp").node
    softmax.apply(softmax.cell("exp", 0, 1).write("256"))
    assert softmax.form("exp").node.is_pinned
    assert softmax.view("exp")[1] == ["256", "1"]
    softmax.apply(softmax.cell("exp", 0, 1).release())
    assert softmax.form("exp").node == before


def test_dtype_is_a_parameter_of_data_and_a_pin_on_exp(softmax):
    softmax.apply(softmax.field("x", "dtype").write("1"))
    assert (softmax.form("x").node.params.dtype, softmax.form("x").node.pins) == (1, ())
    softmax.apply(softmax.field("exp", "dtype").write("0"))
    assert softmax.form("exp").node.pin(0).dtype == 0
    softmax.apply(softmax.field("exp", "dtype").write("1"))
    assert softmax.form("exp").node.pins == ()


def test_access_modes_and_memory_order(softmax):
    softmax.apply(softmax.field("x", "In memory").write("z1 z0"))
    assert softmax.view("load")[1] == ["1", "s0"]
    assert softmax.field("x", "Access").text == "given"
    softmax.apply(softmax.field("load", "Access").write("loops"))
    assert softmax.view("load")[1] == ["s1", "1"]
    softmax.apply(softmax.field("y", "Access").write("empty"))
    assert softmax.form("y").node.params.access == Access(axes=())


def test_reduced_axes_and_broadcast_targets(softmax):
    softmax.apply(softmax.field("row_max", "Reduce over").write("0,1"))
    assert softmax.view("row_max")[0] == ["1", "1"]
    softmax.apply(softmax.field("max_wide", "z1 to").write("16"))
    softmax.apply(softmax.field("max_wide", "Expand").write("0,1"))
    assert softmax.view("max_wide")[0] == ["s0", "16"]


def test_split_pieces():
    subject = Subject("softmax")
    name, graph = "halves", subject.analysis.graph
    subject.apply(Edit("", nodes={graph.new_id(): Node(name, "Split", (Source(graph.find("row_max")),))}))
    subject.apply(subject.field(name, "Pieces").write("max(2, 3)，*, 1"))
    assert (subject.field(name, "Pieces").text, subject.field(name, "Outputs").text) == ("3, *, 1", "3")
    with pytest.raises(InputError, match="4096"):
        subject.field(name, "Outputs").write("10**9")


@pytest.mark.parametrize("example", examples())
def test_any_text_in_any_field_gives_a_clear_error_or_a_document_that_reloads(example):
    subject = Subject(example)
    texts = ["", "0", "-1", "z0", "z1, z1", "s0*", "1/0", "nan", "9**9**9", "<b>", "中", "(((", "2, *", "1.5"]
    for node_id in list(subject.analysis.graph.nodes):
        form = NodeForm(subject.analysis, node_id)
        view = ViewForm(form, 0)
        cells = [cell for _, row in view.rows() for cell in row]
        for field in (*form.main_fields(), *form.schedule_fields(), *view.fields(), *cells):
            for text in texts if field.kind == "text" else [key for key, _ in field.choices[:4]]:
                try:
                    edit = field.write(text)
                except InputError:
                    continue
                inverse, _ = subject.analysis.apply(edit)
                again = NodeForm(subject.analysis, node_id)
                assert again.main_fields() and ViewForm(again, 0).fields()
                assert ascg.read(ascg.write(subject.document)).graphs[0].nodes[node_id] == again.node
                subject.apply(inverse)


def test_a_loop_returns_to_its_place(softmax):
    for _ in range(2):
        softmax.apply(fields.toggle_loop(softmax.analysis, 0))
    assert softmax.analysis.graph.header.loops == (0, 1)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("ROW", ["row_max", "row_total"]),
        ("op:max", ["row_max"]),
        ("name:wide axis:z1", ["max_wide", "total_wide"]),
        ("row axis:z1", []),
        ("f32 div", ["ratio"]),
        ("dtype:f16", []),
    ],
)
def test_find_nodes(softmax, query, names):
    assert [softmax.analysis.graph.nodes[found].name for found in NodeIndex(softmax.analysis).find(query)] == names


def test_an_op_named_in_full_comes_first():
    assert [spec.name for spec in find_ops("max", {})][:2] == ["Max", "Maximum"]


def test_a_scalar_typed_in_full_width_digits_is_stored_as_cpp_reads_it():
    subject = Subject("rms_norm")
    subject.apply(subject.field("eps", "value").write("０．５"))
    assert subject.field("eps", "value").text == "0.5"
