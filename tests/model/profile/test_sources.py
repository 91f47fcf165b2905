"""Databases, archives, devices and steps."""

import gc
import gzip
import io
import shutil
import sqlite3
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from ascmodel.errors import InputError
from ascmodel.profile.analysis import analyse
from ascmodel.profile.capture import read_capture
from ascmodel.profile.detect.draft import detect
from ascmodel.profile.parts.annotations import draft_shapes
from ascmodel.profile.readers import archives
from ascmodel.storage.kinds import kind_of
from tests.model.profile import synthetic
from tests.model.profile.jobs import HEADER, kernel, write_database, write_job
from tests.model.profile.synthetic import Model, rows_of

TASKS = [
    ("Add", 1000, 2000, 900, 0),
    ("Mul", 5000, 6000, 4900, 0),
    ("hcom_allReduce", 5500, 9000, 4950, 0),
    ("Add", 10_000, 11_000, 5000, 0),
]
TABLE = "\n".join([HEADER, kernel("Add", 1, 1), kernel("Mul", 5, 1), ""])


def codes(capture):
    return [finding.code.removeprefix("capture.") for finding in capture.findings]


@pytest.mark.parametrize("blocks", ["blockDim", "blockNum"])
def test_a_database_gives_kernels_counters_and_the_hosts_idle_time_and_is_left_alone(tmp_path, blocks):
    path = write_database(tmp_path / "名字 #1?.bin", TASKS, blocks=blocks)
    before = path.read_bytes()
    analysis = analyse(read_capture(path))
    assert analysis.split[:5] == (3000, 3500, 500, 4000, 3000)
    add = next(group for group in analysis.groups if group.kind == "Add")
    assert (add.inputs, add.blocks, add.bounds) == ("4,8", 40, ["mte2"])
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path] and kind_of(path) == "profile"


def test_a_kernel_is_in_the_step_that_launched_it(tmp_path):
    capture = read_capture(write_database(tmp_path / "a.db", TASKS, steps=[(7, 0, 4000), (8, 4000, 5500)]))
    assert [(step.id, step.kernel_count) for step in capture.steps] == [("7", 1), ("8", 3)]


def test_a_collective_in_a_database_stays_on_its_device(tmp_path):
    path = write_database(tmp_path / "a.db", [*TASKS, ("Exp", 0, 10, 0, 1)])
    assert [len(read_capture(path, device=device).step()) for device in (None, 1)] == [4, 1]


def test_a_table_takes_launch_times_from_the_database_beside_it(tmp_path):
    (tmp_path / "kernel_details.csv").write_text(TABLE)
    path = write_database(tmp_path / "ascend_pytorch_profiler.db", TASKS)
    assert analyse(read_capture(tmp_path)).split.host_idle == 3000
    path.write_bytes(path.read_bytes()[:200])
    assert not read_capture(tmp_path).step().knows_launches


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("DROP TABLE COMPUTE_TASK_INFO; DROP TABLE COMMUNICATION_OP", "holds no kernels"),
        ("DELETE FROM TASK; DELETE FROM COMMUNICATION_OP", "no kernels"),
        ("ALTER TABLE TASK DROP COLUMN streamId", "cannot be read"),
    ],
)
def test_an_unusable_database_is_explained(tmp_path, script, words):
    with closing(sqlite3.connect(path := write_database(tmp_path / "a.db", TASKS))) as database:
        database.executescript(script)
    with pytest.raises(InputError, match=words):
        read_capture(path)


@pytest.mark.parametrize("value", ["NULL", "'soon'", "-5", "1e300"])
def test_a_bad_time_in_a_database_is_withheld(tmp_path, value):
    with closing(sqlite3.connect(path := write_database(tmp_path / "a.db", TASKS))) as database:
        database.executescript(f"UPDATE TASK SET endNs = {value} WHERE globalTaskId = 1")
    capture = read_capture(path)
    assert codes(capture) == ["bad-number"] and analyse(capture).split is None


@pytest.mark.parametrize("form", ["zip", "gztar", "tar"])
def test_an_archive_reads_as_its_folder_and_leaves_nothing_behind(tmp_path, form):
    folder = write_job(tmp_path / "任务")
    path = Path(shutil.make_archive(tmp_path / "job", form, tmp_path, folder.name))
    capture = read_capture(path, rank=2)
    assert analyse(capture).split == analyse(read_capture(folder, rank=2)).split and kind_of(path) == "profile"
    assert capture.files == [path] and capture.findings[0].place.file == str(path)
    assert read_capture(path / "任务" / "host_1_ascend_pt").step().table["duration"][0] == 50_000
    unpacked = capture.source.real
    del capture
    gc.collect()
    assert not unpacked.exists()


def test_a_compressed_table_is_read_as_a_stream(tmp_path):
    (path := tmp_path / "kernel_details.csv.gz").write_bytes(gzip.compress(TABLE.encode()))
    assert len(read_capture(path).step()) == len(read_capture(tmp_path).step()) == 2 and kind_of(path) == "profile"
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(InputError, match="damaged"):
        read_capture(path)


def test_members_stay_inside_the_temporary_folder_and_links_are_not_followed(tmp_path):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        member = tarfile.TarInfo(f"../..{tmp_path}/kernel_details.csv")
        member.size = len(TABLE)
        archive.addfile(member, io.BytesIO(TABLE.encode()))
        link = tarfile.TarInfo("op_summary.csv")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "a.tar")
        archive.addfile(link)
    capture = read_capture(tmp_path / "a.tar")
    assert [file.is_relative_to(capture.source.unpacked.name) for file in capture.real_files] == [True]
    assert [file.name for file in tmp_path.iterdir()] == ["a.tar"]


@pytest.mark.parametrize(
    "folders", [["a/" * 1500], ["x" * 300 + "/"], ["任\0务/"], ["a/", "../a/"], ["", "kernel_details.csv/"]]
)
def test_a_member_that_cannot_be_unpacked_is_named(tmp_path, folders):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        for folder in folders:
            member = tarfile.TarInfo(f"{folder}kernel_details.csv")
            member.size = len(TABLE)
            archive.addfile(member, io.BytesIO(TABLE.encode()))
    with pytest.raises(InputError, match=r"kernel_details\.csv' cannot be unpacked"):
        read_capture(tmp_path / "a.tar")


def test_errors_and_limits_of_an_archive(tmp_path, monkeypatch):
    def packed(name, text):
        with zipfile.ZipFile(path := tmp_path / f"{name}.zip", "w") as archive:
            archive.writestr(name, text)
        return path

    with pytest.raises(InputError, match="Missing columns") as refusal:
        read_capture(packed("mine.csv", "a,b\n"))
    assert refusal.value.file == tmp_path / "mine.csv.zip" / "mine.csv"
    with pytest.raises(InputError, match="no profiler files"):
        read_capture(packed("notes.txt", "a"))
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        read_capture(packed("kernel_details.csv", TABLE))


def test_one_device_is_shown_and_the_others_are_named(capture_of, tmp_path):
    rows = [f"{device},{kernel('Add', 0, time)}" for device, time in ((10, 5), (2, 7))]
    capture = capture_of(rows, header=f"Device_id,{HEADER}")
    assert analyse(capture).totals.kernel_sum == 7000 and "device 10" in capture.findings[0].message
    assert analyse(read_capture(capture.path, device=10)).totals.kernel_sum == 5000
    with pytest.raises(InputError, match="2, 10"):
        read_capture(capture.path, device=3)


def test_infer_id_numbers_the_steps_and_rows_without_one_go_with_the_inference_under_way(capture_of):
    rows = [kernel("Add", 10 * at, 5, step=step) for at, step in enumerate(["N/A", 1, "N/A", 2, 2, "N/A"])]
    capture = capture_of(rows, header=HEADER.replace("Step Id", "Infer ID"))
    assert [(step.id, step.kernel_count) for step in capture.steps] == [("1", 3), ("2", 3)]


def test_sorted_rows_are_put_back_and_a_config_for_either_order_fits(capture_of):
    rows = rows_of(Model(["dense"] * 4))[0]
    original, shuffled = capture_of(rows), capture_of(sorted(rows, key=lambda row: row.split(",")[2]))
    assert codes(shuffled) == ["reordered"] and shuffled.step().kinds == original.step().kinds

    def layer_time(analysis):
        return analysis.figures[analysis.layers[0].part].split.total

    for step in (original.step(), shuffled.step(in_file_order=True)):
        config = draft_shapes(detect(step), step)
        assert layer_time(analyse(shuffled, config)) == pytest.approx(layer_time(analyse(original)))


def test_an_ai_cpu_row_counts_once_only_inside_its_collective(capture_of):
    rows = [kernel("hcom_allReduce__1_0_1", 0, 100), *(kernel("allreduceAicpuKernel", at, 90) for at in (5, 200))]
    analysis = analyse(capture_of(rows, header=HEADER))
    assert (analysis.totals.kernel_sum, analysis.split.compute) == (190_000, 90_000)


def unnumbered(capture_of, model, passes, skipped=0):
    rows = [row for at in range(passes) for row in rows_of(model, at, start=1e6 * at)[0]]
    return capture_of([row[2:] for row in rows[skipped:]], header=synthetic.HEADER.removeprefix("Step Id,"))


@pytest.mark.parametrize("seed", range(40))
def test_forward_passes_become_steps_and_one_pass_does_not(capture_of, seed):
    model = synthetic.random_model(seed)
    model.strays, model.lagging = 0, False
    size = len(rows_of(model)[0])
    assert [step.id for step in unnumbered(capture_of, model, 1).steps] == ["all"]
    if "ArgMax" in model.head or (model.lead_in and model.attention != "custom"):
        capture = unnumbered(capture_of, model, 3)
        assert [step.kernel_count for step in capture.steps] == [size] * 3
        assert codes(capture) == ["passes"] and len(capture.step("all")) == 3 * size


def test_a_capture_that_begins_inside_a_pass_is_represented_by_a_whole_one(capture_of):
    model = Model(["dense"] * 4)
    assert len(unnumbered(capture_of, model, 3, skipped=20).step()) == len(rows_of(model)[0])
