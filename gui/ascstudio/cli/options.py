"""`ascstudio options`: resolve, check, fix and export optimisation settings."""

from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click
from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, encode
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
    type=click.Choice(["changed", "all", "levels", "fired", "applied"]),
    help="The rows to list: changed (the default), all, levels (O1 against O3), fired (in the fusion result) "
    "or applied (those of them that changed the model).",
)
@click.option("--sort", metavar="COLUMN", help="Sort the rows by this column. Counts go from high to low.")
@click.option(
    "--search", default="", metavar="WORDS", help="List the rows whose name or description holds these words."
)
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
    sort: str | None,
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
    settings = load_settings(file, call) if file else Settings()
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
            view = show or ("all" if search else "fired" if settings.fusion_result else "changed")
            _print_rows(resolution, view, search, sort)
        _print_calls(settings)
        print_findings(findings)
    exit_on_errors(findings)


def load_settings(file: Path, call: int | None = None) -> Settings:
    from ascmodel.options.importing import choose_call
    from ascmodel.storage.option_files import read_options

    settings = read_options(file)
    with blamed_on(file):
        return choose_call(settings, call - 1) if call else settings


def _in_file(finding: Finding, settings: Settings) -> Finding:
    """A line that is not in the script is in the fusion switch file."""
    if finding.place.line is None or finding.place.file:
        return finding
    return finding.in_file(settings.merged.get(FUSION_FILE))


def _report(resolution: "Resolution", findings: list[Finding]) -> dict[str, object]:
    from ascmodel.options.engine.descriptions import description
    from ascmodel.options.scripts.script import all_calls, chosen_calls

    counts, script = resolution.settings.fusion_result, resolution.settings.script
    chosen = chosen_calls(script)
    passes = {
        name: {"runs": verdict.runs, "reason": verdict.reason, "kind": resolution.passes[name].kind}
        | ({"description": text} if (text := description(name)) else {})
        | ({"matched": counts[name].matched, "applied": counts[name].applied} if name in counts else {})
        for name, verdict in resolution.verdicts.items()
    }
    rejection = next(iter(resolution.table.rejections), None)
    return {
        "table": {} if resolution.stops else resolution.table.values,
        "reasons": {} if resolution.stops else resolution.table.reasons,
        "passes": {} if resolution.stops else passes,
        "calls": [
            {"line": call.line, "options": call.values, "chosen": position in chosen}
            for position, call in enumerate(all_calls(script))
        ],
        "findings": [finding_json(item) | ({"fix": item.fix.title} if item.fix else {}) for item in findings],
    } | ({"error": {"code": "E10001", **rejection._asdict()}} if rejection else {})


def _print_calls(settings: Settings) -> None:
    from ascmodel.options.scripts.script import all_calls, calls_agree

    if settings.script and settings.script.call is None and not calls_agree(calls := all_calls(settings.script)):
        print_table(["--call", "line", "options"], [(n, call.line, call.summary) for n, call in enumerate(calls, 1)])


def _print_rows(resolution: "Resolution", show: str, query: str, sort: str | None) -> None:
    from ascmodel.options.rows import summary

    header, lines = _table(resolution, show, query)
    if sort is not None:
        if sort not in header:
            raise InputError(tr("“{name}” is not one of the columns {names}.", name=sort, names=", ".join(header)))
        lines.sort(key=itemgetter(header.index(sort)), reverse=sort in ("matched", "applied"))
    click.echo(summary(resolution))
    if lines:
        print_table(header, lines)
    elif show == "changed" and not query:
        click.echo(tr("Nothing differs from the defaults. --show all lists every row."))
    else:
        click.echo(tr("No row matches."))


def _table(resolution: "Resolution", show: str, query: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    from ascmodel.options.comparing import level_differences
    from ascmodel.options.rows import search, table_rows

    rows = search(table_rows(resolution), query)
    if show == "levels":
        names = {row.name for row in rows}
        return ["name", "kind", "O1", "O3"], [
            each[:4] for each in level_differences(resolution.settings) if each.name in names
        ]
    if show in ("fired", "applied"):
        counts = resolution.settings.fusion_result
        return ["name", "kind", "state", "matched", "applied", "why"], [
            (row.name, row.kind, row.state, found.matched, found.applied, row.reason)
            for row in rows
            if (found := counts.get(row.name)) and (found.applied or show == "fired")
        ]
    header = ["name", "kind", "state", "why", "description"][: 5 if query else 4]
    shown = (row for row in rows if show == "all" or row.changed)
    return header, [(row.name, row.kind, row.state, row.reason, row.description)[: len(header)] for row in shown]
