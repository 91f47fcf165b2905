"""Small scripts modelled on public ones, each of which the first release refused or misread."""

import json

import pytest
from click.testing import CliRunner

from ascstudio.cli import main
from tests.conformance.data import CONFORMANCE


def run(name, monkeypatch, *more):
    folder = CONFORMANCE / "reports" / name
    monkeypatch.chdir(folder)
    result = CliRunner().invoke(main, [*json.loads((folder / "case.json").read_bytes())["command"], *more])
    assert result.exit_code == 0
    return result.stdout


def test_the_export_keeps_the_variables(monkeypatch):
    text = run("atc-export-freezes-variables", monkeypatch)
    script = (CONFORMANCE / "reports/atc-export-freezes-variables/build.sh").read_text()
    assert text == script.replace("$2", "$2 --oo_level=O1")


@pytest.mark.parametrize(
    ("name", "turned_off"),
    [
        ("atc-command-in-variable", "PrunePass"),
        ("atc-several-calls", "TbeEltwiseFusionPass"),
        ("script-computed-value", "PrunePass"),
        ("graph-pass-listed-as-ub", None),
    ],
)
def test_it_is_read_with_no_finding(name, turned_off, monkeypatch):
    report = json.loads(run(name, monkeypatch, "--json"))
    assert report["findings"] == []
    assert turned_off is None or not report["passes"][turned_off]["runs"]
