import json

import pytest

from ascmodel.errors import InputError
from ascmodel.profile.advice.job import advise_on_job
from ascmodel.profile.capture import read_capture
from ascmodel.profile.jobs.job import read_job
from ascmodel.profile.opening import CaptureCache
from tests.model.profile.jobs import write_job


def test_the_slow_stage_and_the_rank_that_comes_last(tmp_path):
    seen = []
    job = read_job(write_job(tmp_path), seen.append).at_step()
    assert [(rank.rank, rank.stage, rank.split.compute) for rank in job.ranks[1:3]] == [(1, 0, 100e3), (2, 1, 300e3)]
    assert job.slow_stage == 1 and [wait[1:4] for wait in job.waits] == [(3, 0, 203_000)]
    assert "slow-stage" in [advice.code for advice in advise_on_job(job)] and seen[-1] == 1


@pytest.mark.parametrize(("computing", "slow"), [((100, 300, 100, 100), [1]), ((100, 101, 102, 100), [])])
def test_one_slow_rank_is_not_a_slow_stage(tmp_path, computing, slow):
    job = read_job(write_job(tmp_path, computing)).at_step()
    assert ([rank.rank for rank in job.slow_ranks], job.slow_stage) == (slow, None)


def test_a_job_opens_on_the_rank_that_computes_longest(tmp_path):
    write_job(tmp_path, (100, 300, 100, 100))
    assert (CaptureCache().capture(tmp_path).rank, read_capture(tmp_path).rank) == (1, 0)
    with pytest.raises(InputError, match="0, 1, 2, 3"):
        read_capture(tmp_path, rank=9)


def test_the_profilers_totals_stand_in_for_kernels_and_kernels_for_damaged_totals(tmp_path):
    first, second = sorted(write_job(tmp_path, (100, 300)).glob("*/ASCEND_PROFILER_OUTPUT"))
    (first / "kernel_details.csv").unlink()
    (first / "step_trace_time.csv").write_text(
        "\ufeffstep;Computing;Overlapped;Communication;Free\r\n1;1,5;0;2;3\r\n", "utf-8"
    )
    entry = {"Communication Time Info": {"Elapse Time(ms)": 0.2}}
    (first / "communication.json").write_text(json.dumps({"step1": {"collective": {"hcom_allReduce__7_0_1@7": entry}}}))
    (second / "step_trace_time.csv").write_text("Step,Computing,Overlapped,Communication,Free\n1,x,0,0,0\n")
    job = read_job(tmp_path).at_step()
    assert [(rank.split.compute, rank.has_kernels) for rank in job.ranks] == [(1500, False), (300_000, True)]
    assert [(finding.code, finding.place.line) for finding in job.findings] == [("capture.unreadable", 2)]
    assert [wait[1:4] for wait in job.waits] == [(1, 0, 111_000)]


def test_two_jobs_in_one_folder_are_not_mixed(tmp_path):
    for name in ("before", "after"):
        write_job(tmp_path / name)
    assert read_job(tmp_path) is None
    with pytest.raises(InputError, match="several captures"):
        read_capture(tmp_path)
