from ascmodel.storage.documents import examples


def test_the_palette_searches_places_and_marks_what_the_soc_lacks(user):
    palette = user.panel("ops")
    user.type(palette.search, "split")
    assert "Split" in [node.op for node in user.session.graph.nodes.values()]
    assert not palette.ops.lacks(palette.ops.current)
    user.session.choose_soc("v1")
    assert palette.ops.lacks(palette.ops.current)


def test_a_custom_op_joins_the_palette(user):
    rule = examples()["add"].with_name("rule_pool.json").read_text()
    user.session.binding("rules").edit("Add", {"Pool": rule})
    assert user.panel("ops").ops.rows[-1].name == "Pool"
