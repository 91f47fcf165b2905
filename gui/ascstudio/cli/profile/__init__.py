"""`ascstudio profile`: why a profiled step is slow."""

import gc

import click

from ascstudio.cli.profile.configs import check, detect, export
from ascstudio.cli.profile.reports import compare, draft, ranks, report
from ascstudio.startup import end_start


@click.group("profile", commands=[report, ranks, compare, draft, check, detect, export])
@click.pass_context
def command(context: click.Context) -> None:
    """Say why a profiled step or job is slow, and break it down into model parts.

    A CAPTURE is a kernel_details.csv, an op_summary*.csv, a profiler's database, a raw_ops*.json, a profiler's output
    folder, a job folder of many ranks, or a .zip, .tar.gz or .gz of any of these.
    """
    # These commands make next to no cycles, and looking for them would take a tenth of their time.
    gc.disable()
    context.call_on_close(end_start)
