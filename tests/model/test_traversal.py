from ascmodel.traversal import reachable


def test_what_is_reachable_comes_once_and_the_nearest_first():
    links = {"a": "bc", "b": "da", "c": "d", "d": "", "e": "a"}
    assert reachable("aa", links.__getitem__) == list("abcd")
