import pytest

from ascmodel import AscGraphBuilder, InputError, save
from ascmodel.formats import dump_folder
from ascmodel.formats.dump_folder import read_folder

FIRST = "AutoFuseBeforeRemoveDanglingNodes"


def folder_of(path, *names):
    for name in names:
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).touch()
    return read_folder(path)


def texts(*stages):
    return [f"ascgraph_{number:05}_{stage}_0.txt" for number, stage in enumerate(stages)]


def outline(root):
    return ["  " * depth + entry.name for depth, entry in root.walk()]


def test_groups_and_candidates_go_under_their_graph(tmp_path):
    root = folder_of(
        tmp_path,
        *texts(
            f"my_net_{FIRST}",
            "my_net_before_partition",
            "my_net_0_BeforeAutoSchedule",
            "my_net_0_B0Y0_AfterDoTiling",
            "my_net_0_B0Y1_AfterDoTiling",
            "my_net_0_B0Y0_S0G0C0_AutoFuseAfterOptimize",
        ),
        "ascgraph_00005_my_net_0_B0Y0_S0G0C0_VfSubgraph_0__Subgraph__0.txt",
    )
    assert outline(root) == [
        "my_net",
        f"  {FIRST}",
        "  before_partition",
        "  my_net_0",
        "    BeforeAutoSchedule",
        "    my_net_0_B0Y0",
        "      AfterDoTiling",
        "      AutoFuseAfterOptimize",
        "      my_net_0_B0Y0_S0G0C0_VfSubgraph_0",
        "        Subgraph",
        "    my_net_0_B0Y1",
        "      AfterDoTiling",
    ]
    stages = root.stages()
    assert [stage.before and stages.index(stage.before) for stage in stages] == [None, 0, 1, 2, 3, None, 2]


def test_text_and_onnx_are_paired_whatever_their_numbers(tmp_path):
    onnx = ["BaseFusedGraph", FIRST, "OnlyOnnx", "AfterGraphPass", "Last"]
    stages = folder_of(
        tmp_path,
        *texts(f"g_{FIRST}", "g_AfterGraphPass"),
        *(f"ge_onnx_{number:05}_g_{stage}.pbtxt" for number, stage in enumerate(onnx)),
    ).stages()
    assert [stage.name for stage in stages] == onnx
    assert [file.suffix for file in stages[1].files] == [".txt", ".pbtxt"]


def test_a_graph_whose_name_extends_another_is_its_own(tmp_path):
    root = folder_of(tmp_path, *texts(f"g_{FIRST}", f"g_1_{FIRST}"))
    assert [entry.name for entry in root.entries] == ["g", "g_1"]


def test_a_second_compile_of_a_graph_starts_afresh(tmp_path):
    root = folder_of(tmp_path, *texts(*[f"g_{FIRST}", "g_0_BeforeAutoSchedule"] * 2))
    assert outline(root) == ["g", f"  {FIRST}", "  g_0", "    BeforeAutoSchedule"] * 2
    assert root.stages()[2].before is None


def test_a_script_follows_its_stage_without_breaking_the_chain(tmp_path):
    names = texts(f"g_{FIRST}", "g_AutoFuseBeforeOptimize", "g_AfterGraphPass")
    _, optimised, script, passed = folder_of(tmp_path, *names, "py_code_g.py").stages()
    assert script.before is passed.before is optimised and not passed.caveat


def test_dumps_of_a_failure_say_so(tmp_path):
    assert "failed" in folder_of(tmp_path, *texts("g_AutoFuseBeforeOptimize")).stages()[0].caveat


def test_graph_engine_dumps(tmp_path):
    names = [
        f"{kind}_0000000{number}_graph_0_{stage}.{suffix}"
        for number, stage in enumerate(["PreRunBegin", "OptimizeGraph_TagAfter"])
        for kind, suffix in (("ge_onnx", "pbtxt"), ("ge_proto", "txt"), ("ge_readable", "txt"))
    ]
    root = folder_of(tmp_path, *names)
    assert outline(root) == ["graph_0", "  PreRunBegin", "  OptimizeGraph_TagAfter"]
    assert [file.name[:7] for file in root.stages()[1].files] == ["ge_prot", "ge_onnx"]


def test_an_inductor_folder_lists_its_kernels_in_natural_order(tmp_path):
    run = "torch_compile_debug/run_1/torchinductor"
    kernels = [f"{run}/autofused_add_{number}/{name}" for number in (10, 2) for name in ("asc_graph.py", "kernel.cpp")]
    root = folder_of(tmp_path, *kernels, f"{run}/model__0/output_code.py", f"{run}/._asc_graph.py")
    assert outline(root) == [run, "  autofused_add_2", "  autofused_add_10"]


def test_a_stage_is_read_only_when_asked_for(tmp_path):
    save(AscGraphBuilder("图").loops([4]).data("x").build(), tmp_path / "图.ascg")
    damaged, good = folder_of(tmp_path, *texts("g_AfterGraphPass")).stages()
    assert good.load().graphs[0].name == "图"
    with pytest.raises(InputError, match="ascgraph_00000"):
        damaged.load()


def test_unusable_folders(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no dumps"):
        folder_of(tmp_path, "notes.txt")
    with pytest.raises(InputError, match="absent"):
        read_folder(tmp_path / "absent")
    monkeypatch.setattr(dump_folder, "MAX_ENTRIES", 2)
    with pytest.raises(InputError, match="more than 2 files"):
        folder_of(tmp_path, *texts("g_A", "g_B"))


def test_a_link_back_up_is_not_followed(tmp_path):
    (tmp_path / "again").symlink_to(tmp_path)
    assert len(folder_of(tmp_path, *texts("g_A")).stages()) == 1
