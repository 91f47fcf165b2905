"""`ascstudio options`: resolve, check, fix and export optimisation settings."""

from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click
from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.files import encode
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH, FrontEnd, OptionScope, PassKind, Settings
from ascstudio.cli.output import (
    exit_on_errors,
    finding_json,
    json_option,
    print_findings,
    print_json,
    print_table,
    printable,
)

if TYPE_CHECKING:
    from ascmodel.options.resolution import Resolution

_PATH = click.Path(path_type=Path)


def _pairs(ctx: click.Context, param: click.Parameter, items: tuple[str, ...]) -> list[tuple[str, str]]:
    for item in items:
        if "=" not in item[1:]:
            raise click.BadParameter(f"{item!r} is not {param.metavar}")
    return [(key, value) for key, _, value in (item.partition("=") for item in items)]


@click.command()
@click.argument("file", required=False, type=_PATH)
@click.option("--level", metavar="O1|O3", help="The optimisation level. The default is O3.")
@click.option("--switch", metavar="TEXT", help="The switch string, as in 'A:off;B:on'.")
@click.option("--option", "graph_keys", multiple=True, metavar="KEY=VALUE", callback=_pairs, help="An option key.")
@click.option(
    "--session-option",
    "session_keys",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_pairs,
    help="A key of the session scope.",
)
@click.option(
    "--global-option",
    "global_keys",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_pairs,
    help="A key of the global scope.",
)
@click.option("--fusion-switch-file", type=_PATH, help="A fusion switch file, in either form.")
@click.option("--fusion-result", type=_PATH, help="A fusion_result.json, for match and effect counts.")
@click.option(
    "--front-end",
    type=click.Choice(get_args(FrontEnd), case_sensitive=False),
    help="The default is api, the C++ API, unless FILE is written for another.",
)
@click.option("--known", multiple=True, metavar="NAME", help="A fusion pass that the registry lacks.")
@click.option("--refresh", multiple=True, metavar="TEXT", help="Switches applied afterwards, as by RefreshPassSwitch.")
@click.option("--call", type=click.IntRange(1), metavar="N", help="Which call of the script in FILE, counted from 1.")
@click.option("--fix", "--mend", "fix", is_flag=True, help="First fix every mistake whose meaning is clear.")
@click.option(
    "--show",
    type=click.Choice(["changed", "all", "levels", "fired"]),
    help="The rows to list: changed (the default), all, levels (O1 against O3) or fired (in the fusion result).",
)
@click.option("--search", default="", metavar="WORDS", help="List the rows whose name holds these words.")
@click.option(
    "--to",
    "form",
    metavar="FORM",
    help="Print the settings as atc, map, fusion, torchair, tensorflow, tensorflow2 or autofuse.",
)
@json_option
def command(
    file: Path | None,
    level: str | None,
    switch: str | None,
    graph_keys: list[tuple[str, str]],
    session_keys: list[tuple[str, str]],
    global_keys: list[tuple[str, str]],
    fusion_switch_file: Path | None,
    fusion_result: Path | None,
    front_end: FrontEnd | None,
    known: tuple[str, ...],
    refresh: tuple[str, ...],
    call: int | None,
    fix: bool,
    show: str | None,
    search: str,
    form: str | None,
    as_json: bool,
) -> None:
    """Show which passes run and why, and what the engine ignores.

    FILE holds an atc command, a switch string, an options JSON, a fusion switch file, a fusion_result.json,
    a torchair or TensorFlow script, or an .ascg document. Flags override it.
    """
    from ascmodel.options import importing
    from ascmodel.options.exporting import FORMS, export
    from ascmodel.options.limits import check_storable
    from ascmodel.options.lint import fix_settings, is_mechanical, lint
    from ascmodel.options.resolution import Resolution

    if form is not None and form not in FORMS:
        raise InputError(tr("“{form}” is not one of the forms {forms}.", form=form, forms=", ".join(FORMS)))
    settings = _load(file) if file else Settings()
    if call:
        settings = importing.choose_call(settings, call - 1)
    controls = [(key, value) for key, value in ((LEVEL, level), (SWITCH, switch)) if value is not None]
    keys: dict[OptionScope, list[tuple[str, str]]] = {
        "graph": graph_keys + controls,
        "session": session_keys,
        "global": global_keys,
    }
    for scope, pairs in keys.items():
        for key, value in pairs:
            settings = settings.in_scope(scope, key, value)
    if fusion_switch_file:
        settings = importing.import_fusion_file(settings, fusion_switch_file)
    if fusion_result:
        settings = importing.import_fusion_result(settings, fusion_result)
    added: dict[str, PassKind] = dict.fromkeys(known, "fusion")
    settings = replace(settings, front_end=front_end or settings.front_end, added_passes=added | settings.added_passes)
    check_storable(settings)

    if fix:
        for mistake in lint(Resolution(settings)):
            if mistake.fix and is_mechanical(mistake):
                click.echo(
                    printable(
                        f"{mistake.place.node or mistake.place.file}: fixed [{mistake.code}] {mistake.fix.title}"
                    ),
                    err=True,
                )
        settings = fix_settings(settings)
    resolution = Resolution(settings, refresh)
    findings = [_in_file(finding, resolution.settings) for finding in lint(resolution)]
    exported = export(resolution, form) if form else None
    findings += exported.notes if exported else []
    if as_json:
        print_json(_report(resolution, findings) | ({"export": exported.text} if exported else {}))
    elif exported:
        click.echo(encode(exported.text), nl=False)  # as bytes, so that a script keeps its line ends
        print_findings(findings, err=True)
    else:
        if not resolution.stops:
            _print_rows(
                resolution, show or ("all" if search else "fired" if settings.fusion_result else "changed"), search
            )
        print_findings(findings)
    exit_on_errors(findings)


def _load(file: Path) -> Settings:
    if file.suffix.lower() == ".ascg":
        from ascmodel.formats.ascg import read_section

        return read_section(file, "options", Settings)
    from ascmodel.options.importing import import_file

    return import_file(Settings(), file).settings


def _in_file(finding: Finding, settings: Settings) -> Finding:
    """A line that is not in the script is in the fusion switch file."""
    if finding.place.line is None or finding.place.file:
        return finding
    return finding.in_file(settings.merged.get(FUSION_FILE))


def _report(resolution: "Resolution", findings: list[Finding]) -> dict[str, object]:
    counts = resolution.settings.fusion_result
    passes = {
        name: {"runs": verdict.runs, "reason": verdict.reason, "kind": resolution.passes[name].kind}
        | ({"matched": counts[name].matched, "applied": counts[name].applied} if name in counts else {})
        for name, verdict in resolution.verdicts.items()
    }
    rejection = next(iter(resolution.table.rejections), None)
    return {
        "table": {} if resolution.stops else resolution.table.values,
        "reasons": {} if resolution.stops else resolution.table.reasons,
        "passes": {} if resolution.stops else passes,
        "findings": [finding_json(item) | ({"fix": item.fix.title} if item.fix else {}) for item in findings],
    } | ({"error": {"code": "E10001", **rejection._asdict()}} if rejection else {})


def _print_rows(resolution: "Resolution", show: str, query: str) -> None:
    from ascmodel.options.rows import level_differences, search, summary, table_rows

    rows = search(table_rows(resolution), query)
    counts = resolution.settings.fusion_result
    click.echo(summary(resolution))
    if show == "levels":
        states = level_differences(resolution.settings)
        print_table(
            ["name", "kind", "O1", "O3"],
            [(row.name, row.kind, *states[row.name]) for row in rows if row.name in states],
        )
    elif show == "fired":
        print_table(
            ["name", "kind", "state", "matched", "applied", "why"],
            [
                (row.name, row.kind, row.state, found.matched, found.applied, row.reason)
                for row in rows
                if (found := counts.get(row.name))
            ],
        )
    elif rows := [row for row in rows if show == "all" or row.changed]:
        print_table(["name", "kind", "state", "why"], [(row.name, row.kind, row.state, row.reason) for row in rows])
    else:
        click.echo(
            tr("No row matches.") if query else tr("Nothing differs from the defaults. --show all lists every row.")
        )
