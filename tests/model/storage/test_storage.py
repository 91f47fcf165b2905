import pytest

from ascmodel import InputError, save
from ascmodel.formats import dispatch
from ascmodel.storage import documents, kinds, recovery
from ascmodel.storage import origin as origins
from ascmodel.storage.origin import Origin

EXAMPLES = documents.examples()["add"].parent


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.*")), ids=lambda path: path.name)
def test_each_example_goes_to_its_reader(path):
    by_stem = {"options": "options", "rule": "rules", "profile": "profile"}
    assert kinds.kind_of(path) == next((kind for stem, kind in by_stem.items() if path.name.startswith(stem)), "graph")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("\ufeff\r\nPassA:off;PassB:on", "options"),
        ("atc --model=a.onnx", "options"),
        ('{"ge.oo.level": "O1"}', "options"),
        ('{"compute_graph": "..."}', "graph"),
        ("from autofuse.pyautofuse import ascir\nge.x = 1", "graph"),
        ('// pool\n{"shape": {}}', "rules"),
        ("", "graph"),
    ],
)
def test_pasted_text(text, kind):
    assert kinds.kind_of_text(text) == kind


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("timings.csv", "graph"),
        ("notes/时间.CSV", "graph"),
        ("fusion_result.json", "graph"),
        ("Kernel_Details.CSV", "profile"),
        ("run/op_summary_20260101.csv", "profile"),
        ("raw_ops_details.json", "profile"),
        ("host_ascend_pt/ASCEND_PROFILER_OUTPUT/step_trace_time.csv", "profile"),
        ("PROF_000001/device_0/info.json", "profile"),
    ],
)
def test_only_a_profilers_files_make_a_folder_a_profile(tmp_path, name, kind):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).touch()
    assert kinds.kind_of(tmp_path) == kind


def test_a_toolchain_file_is_not_ours_whatever_its_name(tmp_path):
    save(documents.new_document(), source := tmp_path / "graph.pbtxt")
    assert origins.suggested_path(Origin.of(source), tmp_path, "g", ".pbtxt").name == "graph_edited.pbtxt"
    assert not Origin.of(source.rename(tmp_path / "graph.ascg")).is_own


def test_a_graph_name_cannot_choose_the_folder(tmp_path):
    assert origins.suggested_path(None, tmp_path, "../a/b", ".py") == tmp_path / "a_b.py"


def test_a_cancelled_export_writes_nothing(tmp_path):
    def cancel(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dispatch.export(documents.new_document(), tmp_path / "a.pbtxt", 0, cancel)
    assert not list(tmp_path.iterdir())


def test_a_copy_reads_back_and_a_damaged_one_is_named(tmp_path):
    slot, document = recovery.new_slot(tmp_path / "kept"), documents.new_document()
    recovery.keep(slot, document, "名", None)
    assert (recovery.read(slot).name, recovery.read(slot).document()) == ("名", document)
    slot.write_bytes(slot.read_bytes()[:50])
    with pytest.raises(InputError, match="damaged"):
        recovery.read(slot)
