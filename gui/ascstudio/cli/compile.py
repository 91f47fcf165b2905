"""`ascstudio compile`."""

from pathlib import Path

import click

from ascmodel.files import blamed_on
from ascmodel.findings import has_errors
from ascstudio.cli.graphs import file_argument, graph_option, open_document, set_option
from ascstudio.cli.output import exit_on_errors, finding_json, force_option, json_option, print_findings, print_json
from ascstudio.cli.targets import set_target, target_options


@click.command("compile")
@file_argument
@target_options
@graph_option
@set_option
@click.option("--out", type=click.Path(path_type=Path, file_okay=False), metavar="DIR", help="Keep all that it makes.")
@click.option(
    "--python",
    metavar="COMMAND",
    help="The command that starts a Python with pyautofuse. Default: $ASCSTUDIO_PYTHON, or python3.",
)
@click.option(
    "--timeout", type=click.FloatRange(0, 86_400, min_open=True), default=120, help="In seconds. Default: 120."
)
@force_option
@json_option
def command(
    file: Path,
    soc: str | None,
    device: str | None,
    release: str | None,
    graph: str | None,
    assignments: tuple[str, ...],
    out: Path | None,
    python: str | None,
    timeout: float,
    force: bool,
    as_json: bool,
) -> None:
    """Compile a graph with an installed toolchain.

    It is given the exported graph, and never FILE itself. Without --out, the kernel's own functions and its tiling
    struct are printed. The exit status is 1 if the compile fails, or succeeds on a graph that has errors.
    """
    from ascmodel.document.edits.selection import choose_graph
    from ascmodel.toolchain.compiler import compile_document
    from ascmodel.toolchain.kernel_text import own_functions, tiling_structs

    document = open_document(file, assignments)
    set_target(document, soc, device, release)
    with blamed_on(file):
        index = choose_graph(document, graph, whole=True)
    result = compile_document(document, python, index, timeout=timeout)
    if out:
        result.write(out, force=force)
    findings = [found.in_file(str(file)) for found in result.findings]
    kernel, tiling = own_functions(result.answer.kernel), tiling_structs(result.answer.tiling_data)
    if as_json:
        facts = {"compiled": not result.cause, "device": result.device.name, "seconds": result.answer.seconds}
        print_json({**facts, "findings": list(map(finding_json, findings)), "kernel": kernel, "tiling_data": tiling})
    else:
        if kernel and not out and not has_errors(findings):
            click.echo(f"{tiling}\n{kernel}")
        print_findings(findings, err=True)
        click.echo(result.summary, err=True)
    exit_on_errors(findings)
