import pytest

from ascmodel.devices import device_of
from ascmodel.document.edits import scheduling
from ascmodel.ir.enums import kept_name
from ascmodel.ir.header import Axis, Header
from ascmodel.schedule.candidates import Candidate
from ascmodel.schedule.names import explain_name, position_of
from ascmodel.schedule.tiles import cores_used, fits, largest_tiles
from ascmodel.symbols import ONE
from tests.model.execution.graphs import finished, loaded

DEVICE = device_of("v1")


@pytest.fixture
def candidate():
    """z0 is cut into tiles, and those are spread over cores."""
    document = finished(loaded(["s0", "s1"]).exp("exp", "l0"), "exp")
    document.apply(scheduling.split_axis(document.analysis(), 0))
    document.apply(scheduling.split_axis(document.analysis(), 2, over_cores=True))
    document.apply(scheduling.set_loop_axis(document.analysis(), 5))
    return Candidate(document.analysis())


def test_nodes_lie_inside_their_loop_axis(candidate):
    nodes = [candidate.analysis.graph.find(name) for name in ("l0", "exp", "store0")]
    assert candidate.loops == [(0, 4, None), (1, 5, None), *((2, None, node_id) for node_id in nodes)]
    assert [(depth, axis) for depth, axis, _ in candidate.axes] == [(0, 0), (1, 2), (2, 4), (2, 5), (1, 3), (0, 1)]
    assert (candidate.loop_axis, candidate.vectorised) == (5, {3, 1})


def test_the_largest_tile_fits_and_the_next_does_not(candidate):
    sizes = largest_tiles(candidate.header, candidate.ub, {"s0": 10_000, "s1": 1000}, DEVICE)
    # Two double queues of 4,000 bytes a row.
    assert sizes == {"s0": 10_000, "s1": 1000, "z0t_size": 12, "z0Tb_size": 18}
    assert candidate.ub.is_estimate and not fits(candidate.ub, sizes | {"z0t_size": 13}, DEVICE)
    assert cores_used(candidate.header, sizes) == 47
    assert [cut.tail(sizes) for cut in candidate.cuts] == [4, 6]


def test_a_tile_is_no_larger_than_its_axis_and_may_not_fit_at_all(candidate):
    assert largest_tiles(candidate.header, candidate.ub, {"s0": 5, "s1": 8}, DEVICE)["z0t_size"] == 5
    assert largest_tiles(candidate.header, candidate.ub, {"s0": 5, "s1": 20_000}, DEVICE) is None


def test_a_candidates_name_is_explained():
    header = Header("g_1_B0Y2R0_unaligned_S1G2C0", tuple(Axis(at, f"z{at}", ONE) for at in range(3)))
    parts = dict(explain_name(header))
    assert list(parts) == ["B0", "Y2", "R0", "unaligned", "S1", "G2", "C0"]
    assert (parts["Y2"], position_of(header.name)) == ("It tiles z2.", (1, 2, 0))


def test_enums_have_names():
    assert kept_name("outputs.0.mem.position", 1) == "VECIN" and kept_name("api.unit", 2) == "MTE2"
    assert kept_name("outputs.0.mem.position", 9) is kept_name("outputs.0.que.id", 1) is None
