"""How many real atc and TensorFlow scripts are read, come back unchanged, and take one change at one place.

Run it with `python tests/benchmarks/option_scripts.py FOLDER...`, on checkouts such as Ascend's ModelZoo. No script is
run. Exits 1 if fewer than 95% are read, or if one that was read fails a later step.
"""

import re
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from ascmodel.errors import InputError
from ascmodel.options.exporting import export, native_form
from ascmodel.options.importing import import_file, import_text
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.scripts.script import chosen_calls
from ascmodel.options.settings import LEVEL, Settings

# Told apart by plain searches outside comment lines, so that the reader does not choose its own cases.
SIGNS = {
    "atc": (".sh", rb"""(?:^|[\s/"=])atc(?:\s+-|\s*\\|\s*$)"""),
    "TensorFlow": (".py", rb"\.parameter_map\[|NPURunConfig\(|global_options\(\)|NpuOptimizer"),
    "torchair": (".py", rb"CompilerConfig\("),
}


def scripts(folders):
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*") if path.suffix in (".sh", ".py")):
        if path.is_file():
            code = re.sub(rb"(?m)^\s*#.*", b"", path.read_bytes())
            kinds = (
                kind for kind, (suffix, sign) in SIGNS.items() if path.suffix == suffix and re.search(sign, code, re.M)
            )
            if kind := next(kinds, None):
                yield kind, path


def exported(settings):
    return export(Resolution(settings), native_form(settings.front_end)).text


def only_level_is_added(old, new):
    """No byte of the old text is gone, and what is new is the level."""
    statement = r"""[\w.()]+\.(oo_level|parameter_map\["oo_level"\]\.s) = \S*"O1"(\)|\.encode\(\))?"""
    added = rf""" --oo_level=O1|(, )?oo_level="O1"|(\r?\n[ \t]*|; ){statement}"""
    return new != old and re.sub(added, "", new) == old


def trial(path):
    start = time.process_time()
    settings = import_file(Settings(), path).settings
    findings = lint(Resolution(settings))
    seconds = time.process_time() - start
    text = path.read_bytes().decode()
    changed = exported(settings.with_key(LEVEL, "O1"))
    again = import_text(Settings(), changed, path).settings
    calls = chosen_calls(again.script).values()
    steps = {
        "read": True,
        "unchanged": exported(settings) == text,
        "one change": only_level_is_added(text, changed) and all(call.values.get(LEVEL) == "O1" for call in calls),
    }
    return steps, {finding.code for finding in findings}, seconds


def main(folders):
    counts, codes, times = Counter(), Counter(), []
    for kind, path in scripts(folders):
        counts[kind, "found"] += 1
        try:
            steps, found, seconds = trial(path)
        except InputError as error:
            print(f"not read: {error}")
            continue
        counts.update((kind, step) for step, passed in steps.items() if passed)
        codes.update(found)
        times.append(seconds * 1000)
        for step in (step for step, passed in steps.items() if not passed):
            print(f"failed {step}: {path}")
    failed = False
    for kind in (kind for kind in SIGNS if counts[kind, "found"]):
        found, read, unchanged, changed = (counts[kind, step] for step in ("found", "read", "unchanged", "one change"))
        print(f"{kind}: {read} of {found} read ({read / found:.1%}), {unchanged} unchanged, {changed} with one change")
        failed |= read < 0.95 * found or min(unchanged, changed) < read
    print(f"CPU ms to read and check: median {statistics.median(times):.1f}, most {max(times):.0f}")
    print("Scripts with each finding:", dict(codes.most_common()))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
