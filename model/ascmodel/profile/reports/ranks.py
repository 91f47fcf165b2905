"""A job as tables and as JSON."""

from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.advice.job import advise_on_job
from ascmodel.profile.jobs.job import Job
from ascmodel.profile.reports.report import (
    Record,
    ReportRow,
    ReportTable,
    advice_records,
    split_cells,
    split_header,
    split_record,
)
from ascmodel.profile.units import duration, microseconds

_MOST_WAITS = 20


def job_tables(job: Job) -> list[ReportTable]:
    longest, slow = max(rank.split.compute for rank in job.ranks) or 1, job.slow_ranks
    rows = []
    for rank in job.ranks:
        remarks = [tr("slow")] * (rank in slow) + [tr("no kernels")] * (not rank.has_kernels)
        cells = [str(rank.rank), "" if rank.stage is None else str(rank.stage), duration(rank.split.total)]
        cells += [*split_cells(rank.split), duration(delay) if (delay := job.delays[rank.rank]) else ""]
        rows.append(ReportRow([*cells, ", ".join(remarks)], bar=rank.split.compute / longest))
    header = [tr("Rank"), tr("Pipeline stage"), tr("Step time"), *split_header(), tr("Keeps others waiting"), ""]
    waits = [
        ReportRow(
            [wait.name, duration(wait.time), str(wait.late), str(wait.waiting), some(wait.ranks)],
            bar=wait.time / job.waits[0].time,
        )
        for wait in job.waits[:_MOST_WAITS]
    ]
    return [
        ReportTable(tr("Ranks"), header, rows, (0, 8)).without_empty_columns(),
        ReportTable(
            tr("Collectives that wait"),
            [tr("Collective"), tr("Wait"), tr("Last to come"), tr("Waits longest"), tr("Ranks")],
            waits,
        ),
    ]


def job_record(job: Job) -> Record:
    return {
        "step": job.step,
        "steps": job.steps,
        "ranks": [
            {
                "rank": rank.rank,
                "stage": rank.stage,
                "wall_us": microseconds(rank.split.total),
                **split_record(rank.split),
                "keeps_waiting_us": microseconds(round(job.delays[rank.rank])),
                "has_kernels": rank.has_kernels,
            }
            for rank in job.ranks
        ],
        "slow_ranks": [rank.rank for rank in job.slow_ranks],
        "slow_stage": job.slow_stage,
        "collectives": [
            {
                "name": wait.name,
                "ranks": wait.ranks,
                "last_rank": wait.late,
                "waiting_rank": wait.waiting,
                "wait_us": microseconds(round(wait.time)),
            }
            for wait in job.waits
        ],
        "advice": advice_records(advise_on_job(job)),
    }
