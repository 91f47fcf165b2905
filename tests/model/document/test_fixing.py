from ascmodel import AscGraphBuilder
from ascmodel.document.fixing import fix_all
from ascmodel.formats import ascg


def test_fix_all_is_one_edit_that_also_takes_the_findings_that_it_uncovers():
    builder = AscGraphBuilder().loops([4, 8]).data("x").sum("total", "x", [1]).sub("centred", "x", "total")
    document = builder.output("y", "centred").build()
    before = ascg.write(document)
    edit, fixed = fix_all(document)
    assert ascg.write(document) == before
    assert {"missing-load", "missing-broadcast", "missing-store"} <= {found.code for found in fixed}

    undo, _ = document.change(edit)
    assert document.findings() == []
    assert document.graphs[0].new_id() not in document.graphs[0].nodes
    document.change(undo)
    assert ascg.write(document) == before
