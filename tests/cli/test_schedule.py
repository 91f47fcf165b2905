import json

import pytest
from click.testing import CliRunner

from ascmodel import save
from ascmodel.document.edits import scheduling
from ascstudio.cli import main
from tests.model.execution.graphs import softmax


def schedule(*arguments):
    return CliRunner().invoke(main, ["schedule", *map(str, arguments)])


@pytest.fixture
def tiled(tmp_path):
    document = softmax()
    document.apply(scheduling.split_axis(document.analysis(), 0))
    document.apply(scheduling.set_loop_axis(document.analysis(), 2))
    save(document, tmp_path / "tiled.ascg")
    return tmp_path / "tiled.ascg"


def test_without_sizes_it_gives_formulas_and_says_what_to_give(tiled):
    report = json.loads(schedule(tiled, "--json").stdout)
    assert (report["ub_bytes"], report["ub_capacity"], report["is_estimate"]) == (None, 196_608, True)
    assert "for z0T" in (text := schedule(tiled).stdout) and "--size z0t_size=N" in text


def test_the_largest_tile_depends_on_the_soc(tiled):
    def tile(soc):
        report = json.loads(
            schedule(tiled, "--size=s0=999", "--size=s1=512", "--largest", "--soc", soc, "--json").stdout
        )
        assert report["fits"]
        return report["sizes"]["z0t_size"]

    assert 1 < tile("v1") < tile("v2")


def test_what_has_no_schedule_is_refused(tmp_path):
    save(softmax(), tmp_path / "plain.ascg")
    for path, words in ((tmp_path / "plain.ascg", "no schedule"), (tmp_path, "no scheduled candidate")):
        result = schedule(path)
        assert result.exit_code == 2 and words in result.stderr


def test_an_option_without_effect_is_not_passed_over(tiled):
    assert "no effect: s9" in schedule(tiled, "--size=s9=4").stderr
    assert "take one file" in schedule(tiled.parent, "--set=s0=4").stderr
