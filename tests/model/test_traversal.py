from ascmodel.traversal import reachable, sorted_along


def test_what_is_reachable_comes_once_and_the_nearest_first():
    links = {"a": "bc", "b": "da", "c": "d", "d": "", "e": "a"}
    assert reachable("aa", links.__getitem__) == list("abcd")


def test_rank_decides_only_where_the_edges_allow():
    assert sorted_along(["ca", "ca"], {"a": 0, "b": 1, "c": 2, "d": 3}) == list("bcad")


def test_a_cycle_and_what_follows_it_are_left_out():
    assert sorted_along(["ab", "ba", "bc"], {"a": 0, "b": 1, "c": 2, "d": 3}) == ["d"]
