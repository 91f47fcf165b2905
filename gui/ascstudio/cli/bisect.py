"""`ascstudio bisect`: find the passes that break a model, by running the user's command for each trial."""

import sys
from pathlib import Path

import click

from ascmodel.errors import InputError
from ascmodel.options.settings import Settings
from ascstudio.cli.output import json_option, print_error, print_findings, print_json, printable

_COMMAND = "ascstudio.bisect.command"
_INTERRUPTED = 130


class _TakesCommand(click.Command):
    """click drops `--`, which alone tells FILE from the command."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta[_COMMAND] = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "-- COMMAND..."]


@click.command("bisect", cls=_TakesCommand)
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--fusion-result", type=click.Path(path_type=Path), help="Search only the passes that took effect in it.")
@click.option("--call", type=click.IntRange(1), metavar="N", help="Which call of the script in FILE, counted from 1.")
@click.option("--restart", is_flag=True, help="Forget the answers of an interrupted search.")
@json_option
@click.pass_context
def command(
    ctx: click.Context, file: Path | None, fusion_result: Path | None, call: int | None, restart: bool, as_json: bool
) -> None:
    """Find the passes that make a model wrong or slow.

    COMMAND runs once for each trial, and exits with 0 for good, 125 for skip, or another status below 128 for bad.
    It gets the trial's switch string in ASCSTUDIO_SWITCH, and a fusion switch file in ASCSTUDIO_FUSION_SWITCH_FILE.
    FILE holds the settings to start from, as for `options`. After an interruption, the same line goes on.
    """
    from ascmodel.options import importing
    from ascmodel.options.bisection.command import SavedSearch, run_trial
    from ascmodel.options.bisection.search import NextTrial, answered, next_step
    from ascmodel.options.bisection.trials import caveat, start_bisection
    from ascmodel.options.lint import lint
    from ascmodel.options.resolution import Resolution
    from ascmodel.options.scripts.keeping import own_folder
    from ascstudio.cli.options import load_settings

    if not (words := ctx.meta[_COMMAND]):
        raise click.UsageError("Give the command that tests the model after --.")
    settings = load_settings(file, call) if file else Settings()
    if fusion_result:
        settings = importing.import_fusion_result(settings, fusion_result)
        if not settings.fusion_result:
            raise InputError("This fusion result lists no pass.", fusion_result)
    resolution = Resolution(settings)
    print_findings(lint(resolution), err=True)
    bisection = start_bisection(resolution)
    saved = SavedSearch(own_folder("bisect"), words, settings)
    if not restart and (earlier := saved.load()):
        bisection = earlier
        click.echo(f"Going on after trial {len(bisection.trials)}. --restart starts again.", err=True)

    while isinstance(step := next_step(bisection), NextTrial):
        title = f"Trial {len(bisection.trials) + 1}"
        click.echo(f"{title}: {len(step.off)} of {len(bisection.candidates)} off, about {step.left} to go.", err=True)
        try:
            answer = run_trial(words, settings, step.off)
        except KeyboardInterrupt:
            click.echo("Interrupted. Run the same line again to go on.", err=True)
            sys.exit(_INTERRUPTED)
        click.echo(f"{title}: {answer}", err=True)
        bisection = answered(bisection, answer)
        try:
            saved.save(bisection)
        except InputError as error:  # the search can finish without it
            print_error(error)
    saved.forget()

    switch = ";".join(f"{name}:off" for name in step.culprits)
    message = f"{step} {caveat(resolution, bisection, step)}".strip()
    if as_json:
        counts = {"candidates": len(bisection.candidates), "trials": len(bisection.trials)}
        print_json(step._asdict() | counts | {"switch": switch, "message": message, "history": bisection.trials})
    else:
        click.echo(printable(message))
        for line in (*(f"Not cleared: {name}" for name in step.suspects), *[f"Switch string: {switch}"] * bool(switch)):
            click.echo(printable(line))
        click.echo(f"Trials: {len(bisection.trials)}")
    sys.exit(int(step.status != "found"))
