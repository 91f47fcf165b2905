import contextlib
import json
import random

import pytest

from ascmodel.errors import InputError
from ascmodel.profile.analysis import analyse
from ascmodel.profile.capture import read_capture
from ascmodel.profile.kernels.kinds import named_kind, normalised
from ascmodel.profile.readers import table
from ascmodel.profile.timing.times import Times
from tests.model.profile.synthetic import HEADER


def row(start, duration, name="Add", step=1, stream=2, core="AI_CORE", wait=1, type=None):
    return f'{step},{stream},{name},{type or name},{core},{start},{duration},{wait},"""4,8""",N/A'


ROWS = [
    row("1700000000000000.001\t", "10.5"),
    row("1700000000000005.002\t", 15, "矩阵"),
    row("1700000000000030.003", 10),
]
CLEAN = "\n".join([HEADER, *ROWS, ""])
TOTALS = Times(3, 40_002, 30_001, 35_500, 38_500)


def totals(capture):
    return analyse(capture).totals


def faults(capture):
    return [(finding.code.removeprefix("capture."), finding.place.line) for finding in capture.findings]


def read(tmp_path, data, name="kernel_details.csv"):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return read_capture(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        "My run\n\n" + CLEAN.replace("\n", "\n\n") + ",,,,,,,,,\n",
        CLEAN.replace(HEADER, HEADER.upper().replace(",", " , ")),
        CLEAN.replace("Name,Type,Accelerator Core,Start Time", "Op Name,OP Type,Task Type,Task Start Time"),
        CLEAN.replace(",", ";").replace(".", ",").replace("4;8", "4,8"),
        CLEAN.replace(",", ";").replace("10.5", "10,5").replace("4;8", "4,8"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace(ROWS[1], f"{HEADER}\n{ROWS[1]}"),
        CLEAN.replace("\n1,", "\n1.0,", 1),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text):
    capture = read(tmp_path, text)
    assert (totals(capture), capture.findings) == (TOTALS, [])
    assert capture.step().shapes(0) == ([(4, 8)], [])


def test_pieces_do_not_change_the_result_and_report_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "_PIECE_BYTES", 20)
    (tmp_path / "a.csv").write_text(CLEAN + "1,2,Add\n", encoding="utf-8")
    seen = []
    capture = read_capture(tmp_path / "a.csv", seen.append)
    assert (totals(capture), faults(capture)) == (TOTALS, [("short-row", 5)])
    assert seen == sorted(seen) and len(seen) > 3


@pytest.mark.parametrize(
    ("bad", "code", "expected"),
    [
        (row("soon", 5), "bad-number", Times(2, None, None, 15_000, 17_000)),
        (row(20, "N/A"), "bad-number", Times(2, None, None, None, None)),
        (row(20, -5), "bad-number", Times(2, None, None, None, None)),
        (row(20, "1e400"), "bad-number", Times(2, None, None, None, None)),
        (row(20, 5, wait=""), "bad-number", Times(2, 25_000, 15_000, 15_000, None)),
        (row("1.69512E+15", 5), "rounded-starts", Times(2, None, None, 15_000, 17_000)),
        (row(20, 5, name="a,b"), "long-row", Times(2, None, None, None, None)),
        ("Total,,,,,,10,1,,", "not-a-kernel", Times(1, 10_000, 10_000, 10_000, 11_000)),
        (row(20, 5).rpartition(",")[0], "short-row", Times(1, 10_000, 10_000, 10_000, 11_000)),
    ],
)
def test_what_cannot_be_read_is_reported_with_its_line_and_never_taken_as_zero(capture_of, bad, code, expected):
    capture = capture_of([row(0, 10), bad])
    assert (faults(capture), totals(capture)) == ([(code, 3)], expected)


def test_start_times_cut_to_fifteen_digits_are_noticed(capture_of):
    capture = capture_of([row(1700000000000010, 3), row(1700000000000010, 3)])
    assert (faults(capture), totals(capture).wall) == ([("rounded-starts", 2)], None)


def test_many_faults_are_counted(capture_of):
    findings = capture_of([row("x", 1)] * 50).findings
    assert len(findings) == 21 and findings[-1].message.startswith("30 more")


@pytest.mark.parametrize(
    ("data", "words", "line"),
    [
        (b"", "Missing columns", 1),
        (b"Name,Duration(us)\nAdd,1\n", "Start Time", 1),
        (HEADER.encode(), "no kernels", None),
        (CLEAN.encode("utf-16"), "UTF-8", 1),
        (CLEAN.encode("gbk"), "UTF-8", 3),
        (CLEAN.replace("\n", "\r").encode(), "carriage return", 1),
        (CLEAN.replace("矩阵", '"矩阵', 1).encode(), "quotation mark", 3),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(tmp_path, data, words, line):
    with pytest.raises(InputError, match=words) as refusal:
        read(tmp_path, data)
    assert (refusal.value.file, refusal.value.line) == (tmp_path / "kernel_details.csv", line)


def test_damaged_files_give_a_result_or_a_clear_error(tmp_path):
    rng, results = random.Random(1), 0
    for _ in range(120):
        data = bytearray(CLEAN.encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 9)] = rng.choice(
                [b"", b'"', b",", b"\n", b"\r", b"\0", b"\xff", b"9" * 30, b"-"]
            )
        with contextlib.suppress(InputError):
            results += totals(read(tmp_path, bytes(data))).kernel_count > 0
    assert results > 20


@pytest.mark.parametrize(
    ("sums", "chosen"), [([100, 120, 110], "0"), ([400, 120, 100, 110], "3"), ([10, 100, 120], "1"), ([5], "0")]
)
def test_the_representative_step_skips_a_warm_up(capture_of, sums, chosen):
    assert capture_of([row(0, total, step=step) for step, total in enumerate(sums)]).step().id == chosen


def test_of_steps_that_differ_the_commonest_kind_is_chosen_and_any_can_be_asked_for(capture_of):
    capture = capture_of(
        [row(0, 1, "Cast", 9), row(1, 1, step=9), row(2, 1, step=11), row(3, 1, step=10), row(4, 1, step="")]
    )
    assert (capture.step().id, len(capture.step(9))) == ("10", 2)
    assert faults(capture) == [("outside-steps", 6), ("steps-differ", None)]
    with pytest.raises(InputError, match="9, 10, 11"):
        capture.step(3)


def test_a_collective_and_its_fragments_count_once(capture_of):
    def part(start, duration, name="AivKernel", stream=40):
        return row(start, duration, name, stream=stream, core="COMMUNICATION", type="hcom_allReduce_")

    summary = {"name": "hcom_allReduce__1_2_1", "stream": "N/A"}
    capture = capture_of(
        [part(0, 20), part(0, 20, **summary), part(50, 30, **summary), part(50, 9), part(60, 20), part(99, 1)]
    )
    assert capture.step().primaries == {0: 1, 3: 2, 4: 2}
    assert totals(capture)[:4] == (6, 100_000, 51_000, 51_000)
    ruined = capture_of([part("1.7E+15", 20), part("1.7E+15", 20, **summary), part("1.7E+15", 4)])
    assert totals(ruined).kernel_sum == 20_000


def test_slices_of_the_newest_export_are_read_in_order(tmp_path):
    folder = tmp_path / "PROF_1" / "mindstudio_profiler_output"
    folder.mkdir(parents=True)
    header = HEADER.removeprefix("Step Id,")
    for stamp, count in ((20250101000000, 12), (20250202000000, 11)):
        for number in range(count):
            (folder / f"op_summary_slice_{number}_{stamp + number}.csv").write_text(
                f"{header}\n{row(number, 1, f'K{number}x')[2:]}"
            )
    assert read_capture(tmp_path).step().ops == [f"K{number}x" for number in range(11)]
    assert len(read_capture(folder / "op_summary_slice_3_20250101000003.csv").step()) == 12
    (folder / "op_summary_slice_4_20250202000004.csv").unlink()
    assert ("missing-slice", None) in faults(read_capture(tmp_path))


def test_a_folder_of_several_captures_asks_which(tmp_path):
    for rank in ("run0", "run1"):
        (tmp_path / rank).mkdir()
        read(tmp_path / rank, CLEAN)
    assert totals(read_capture(tmp_path / "run1")) == TOTALS
    with pytest.raises(InputError, match=r"several captures.*run0.*run1"):
        read_capture(tmp_path)


def test_raw_ops_in_their_three_forms(tmp_path):
    def raw(*operators):
        return read(tmp_path, json.dumps({"step_id": "7", "operators": operators}), "raw_ops.json")

    plain = raw({"index": 0, "original_name": "MatMul_3", "start_time_us": 1.5, "duration_us": 2.25, "stream_id": "2"})
    assert (plain.step().id, plain.step().ops, totals(plain)) == ("7", ["MatMul"], Times(1, 2250, 2250, 2250, None))
    details = raw(
        {"name": "Add", "start_time_us": 1, "start_time_us_raw": "1.001\t", "duration_us": 2, "wait_time_us": 3}
    )
    assert (details.step().table["start"][0], totals(details).total_cost) == (1001, 5000)
    compact = raw({"normalized_name": "Cast", "repeat": True, "first_index": 0, "count": 3})
    assert totals(compact) == Times(3, None, None, None, None)
    with pytest.raises(InputError, match="repeat count"):
        raw({"repeat": True, "count": 10**12})
    with pytest.raises(InputError, match="numbered 4"):
        raw({"index": 4})


def test_names():
    names = [
        "aclnnAdd_AddAiCore_Add",
        "MatMul_12",
        "hcom_allReduce__1_2_1",
        "_slot_kernel",
        "Cast16",
        "1_2",
        "a_b/c_1",
        "",
    ]
    assert list(map(normalised, names)) == [
        "Add",
        "MatMul",
        "hcom_allReduce",
        "slot_kernel",
        "Cast16",
        "1_2",
        "a_b/c_1",
        "Unknown",
    ]
    assert [named_kind(op) for op in ("Cast66", "MatMulV2", "MatMulV217", "Conv2D17")] == [
        "Cast",
        "MatMulV2",
        "MatMulV2",
        "Conv2D",
    ]
