from ascmodel import AscGraphBuilder, Document
from ascmodel.options.settings import Settings
from ascmodel.profile.setup import ProfileSetup


def codes(document):
    return [finding.code for finding in document.findings()]


def test_a_wrong_level_is_among_the_findings_of_the_document():
    document = Document(options=Settings().with_key("ge.oo.level", "O7"))
    assert [finding.severity for finding in document.findings()] == ["error"]


def test_a_missing_capture_is_a_finding(tmp_path):
    assert codes(Document(profile=ProfileSetup(capture=str(tmp_path / "gone.csv")))) == ["profile.unreadable"]


def test_one_call_applies_the_fixes_of_any_section():
    sound = AscGraphBuilder("sound").loops(["s0"]).data("x", 0).load("l", "x").store("s", "l").output("y", "s", 0)
    wrong = AscGraphBuilder("wrong").loops(["s0"]).data("x", 0).load("l", "x").output("y", "l", 0)
    document = Document(
        [*sound.build().graphs, *wrong.build().graphs],
        options=Settings().with_key("ge.optimizationSwitch", "AddNPass:OFF"),
    )
    assert {finding.fix.section for finding in document.findings()} == {"graph", "options"}
    for finding in document.findings():
        document.apply_fix(finding.fix)
    assert codes(document) == []
    assert [len(graph.nodes) for graph in document.graphs] == [4, 4]
