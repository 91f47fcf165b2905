import random
from contextlib import suppress

import pytest

from ascmodel import Document, InputError, load, loads, save
from ascmodel.formats.dispatch import dumps
from ascmodel.formats.graphdef.listing import listing
from ascmodel.ir.graph import GraphNote
from ascmodel.options.settings import Settings
from tests.model.formats.dump_samples import WRITERS, chain, fused

TEXTS = {**{name: write(chain()) for name, write in WRITERS.items()}, "graphdef": dumps(chain(), ".pbtxt")[0]}


@pytest.mark.parametrize("suffix", [".ascg", ".pbtxt", ".PB"])
def test_content_decides_and_not_the_name(suffix, tmp_path):
    save(chain().graphs[0], tmp_path / f"a{suffix}")
    (tmp_path / f"a{suffix}").rename(tmp_path / "a.py")
    assert listing(load(tmp_path / "a.py").analysis()) == listing(chain().analysis())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"name,size\na,1\n", "not a graph file"),
        (b"\x89PNG\r\n\x1a\n\0\0", "picture"),
        (b"\xef\xbb\xbfa\n\xff", "a.txt:2: This is not UTF-8"),
        (b"\x0a\x04\x08\x01", "cut short"),
        (b'graph("g"):\n  %x : Node', "ge_proto"),
        (b"My graph\n" + TEXTS["graphdef"].encode(), "a.txt:2: The graph starts on this line"),
    ],
    ids=range(7),
)
def test_foreign_files(data, words, tmp_path):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=words) as caught:
        load(tmp_path / "a.txt")
    assert caught.value.file == tmp_path / "a.txt"


def test_a_folder_and_an_unknown_suffix(tmp_path):
    with pytest.raises(InputError, match="folder"):
        load(tmp_path)
    with pytest.raises(InputError, match=r"\.pbtxt"):
        save(chain(), tmp_path / "a.onnx")


@pytest.mark.parametrize("form", TEXTS)
def test_a_cut_file_never_passes_for_a_whole_one(form):
    text = TEXTS[form]
    for end in random.Random(2).sample(range(len(text) - 90), 60):
        with suppress(InputError):
            document = loads(text[:end])
            assert form == "short_text" and "maybe-cut-short" in [notice.code for notice in document.notices]


def test_a_cut_binary_file_is_refused(tmp_path):
    save(chain(), tmp_path / "a.pb")
    data = (tmp_path / "a.pb").read_bytes()
    for end in range(0, len(data), 7):
        (tmp_path / "a.pb").write_bytes(data[:end])
        with pytest.raises(InputError):
            load(tmp_path / "a.pb")


@pytest.mark.parametrize("form", TEXTS)
def test_damage_gives_only_clear_errors(form):
    dice = random.Random(3)
    pieces = ["", "{", "}", '"', "\\", "-1", "9" * 30, "\n", ":", ",", "(", "x", "节"]
    refused = 0
    for _ in range(40):
        text = TEXTS[form]
        at = dice.randrange(len(text))
        try:
            document = loads(text[:at] + dice.choice(pieces) + text[at + dice.randrange(6) :])
            document.findings()
            dumps(document, ".pbtxt", len(document.graphs) - 1)
        except InputError:
            refused += 1
    assert 0 < refused < 40


@pytest.mark.parametrize("form", TEXTS)
def test_progress_rises_and_can_cancel(form):
    steps = []
    loads(TEXTS[form], steps.append)
    assert steps == sorted(steps) and (steps[0], steps[-1]) == (0, 1) and len(steps) > 2

    def cancel(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        loads(TEXTS[form], cancel)


def test_an_export_says_what_it_leaves_out(tmp_path):
    document = Document([*chain(name="a").graphs, *chain(name="b").graphs], options=Settings(options={"k": "v"}))
    document.graphs[1].notes[99] = GraphNote("why")
    document.graphs[1].positions[0] = (1.0, 2.0)
    document.soc = "v2"
    findings = save(document, tmp_path / "b.pbtxt", graph="b")
    assert [finding.code for finding in findings] == ["graphs-lost", "soc-lost", "options-lost", "notes-lost"]
    assert load(tmp_path / "b.pbtxt").graphs[0].name == "b"
    with pytest.raises(InputError, match=r"several graphs.*a, b"):
        save(document, tmp_path / "b.pbtxt")


def test_fused_graphs(tmp_path):
    one, two = loads(fused(chain(name="a"))), loads(fused(chain(name="a"), chain(name="b")))
    save(one, tmp_path / "a.pbtxt")
    assert load(tmp_path / "a.pbtxt").graphs[0].name == "a"
    with pytest.raises(InputError, match="outer is a fused graph"):
        save(one, tmp_path / "a.pbtxt", graph="outer")
    for name, names in ((None, ["outer", "a", "b"]), ("outer", ["outer", "a", "b"]), ("b", ["b"])):
        save(two, tmp_path / "a.ascg", graph=name, force=True)
        assert [graph.name for graph in load(tmp_path / "a.ascg").graphs] == names
