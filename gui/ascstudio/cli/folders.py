"""How `ascstudio show` lists a dump folder."""

from pathlib import Path

from click import echo

from ascmodel.formats.dump_folder import Branch, Stage, read_folder
from ascstudio.cli.output import print_json, print_table


def show_folder(folder: Path, as_json: bool) -> None:
    root = read_folder(folder)
    if as_json:
        print_json(_as_json(root))
        return
    rows = (
        ("  " * depth + entry.name, entry.files[0] if isinstance(entry, Stage) else entry.result)
        for depth, entry in root.walk()
    )
    print_table(("graph and stage", "file"), rows)
    if caveat := next(filter(None, (stage.caveat for stage in root.stages())), None):
        echo(caveat)


def _as_json(entry: Branch | Stage) -> dict[str, object]:
    if isinstance(entry, Branch):
        result = {"result": entry.result} if entry.result else {}
        return {"kind": entry.kind, "name": entry.name, **result, "entries": list(map(_as_json, entry.entries))}
    return {
        "kind": "stage",
        "name": entry.name,
        "graph": entry.graph,
        "files": list(map(str, entry.files)),
        "before": entry.before and str(entry.before.files[0]),
    }
