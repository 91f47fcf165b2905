"""The compile rules against an installed toolchain, on random graphs.

python tests/benchmarks/compile_trial.py PYTHON_COMMAND [--seed TEXT] [--count 1000] [--keep FILE]

Graphs take turns at the two SoCs; with --both each goes to both. A compile takes about 0.5 s. --keep holds the outcomes
that are known already, so that a run can be resumed, or scored again after a change to the rules.
"""

import argparse
import json
import sys
from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from ascmodel.toolchain.compiler import compile_document
from tests.benchmarks.compile_graphs import Maker, sound_graphs
from tests.benchmarks.compile_outcomes import GOOD, SUBTLE, outcome_of

SOCS = ("v1", "v2")


def smaller(name, soc):
    document = Maker(name, is_small=True).make()
    document.swap("soc", soc)
    return document


def trial(options):
    """Each run's real outcome, with the verdict that was foretold."""
    lines = options.keep.read_text().splitlines() if options.keep and options.keep.exists() else []
    known = {(name, soc): outcome for name, soc, *outcome in map(json.loads, lines)}
    compile_it = partial(compile_document, python=options.python, timeout=300)
    for number, (name, document) in enumerate(islice(sound_graphs(options.seed), options.count)):
        for soc in SOCS if options.both else [SOCS[number % 2]]:
            document.swap("soc", soc)
            if (name, soc) not in known:
                known[name, soc] = outcome_of(document, compile_it, partial(smaller, name, soc))
                if options.keep:
                    with options.keep.open("a") as file:
                        print(json.dumps([name, soc, *known[name, soc]]), file=file)
            (outcome, detail), verdict = known[name, soc], document.verdict()
            if verdict.compiles != (outcome in GOOD):
                print(f"{name} {soc}: {outcome} {detail[:120]} | foretold: {verdict.text} {verdict.reason[:80]}")
            yield outcome, verdict.compiles


def figures(runs, good_outcomes):
    failing = [foretold for outcome, foretold in runs if outcome not in good_outcomes]
    good = [foretold for outcome, foretold in runs if outcome in good_outcomes]
    return (
        f"foretold {failing.count(False)} of {len(failing)} failures ({failing.count(False) / len(failing):.1%}), "
        f"false alarms on {good.count(False)} of {len(good)} good runs ({good.count(False) / len(good):.1%})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--seed", default="fifth")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--both", action="store_true")
    parser.add_argument("--keep", type=Path)
    runs = list(trial(parser.parse_args()))
    print(dict(Counter(outcome for outcome, _ in runs)))
    print(figures(runs, GOOD))
    print("False alarms by outcome:", dict(Counter(each for each, foretold in runs if each in GOOD and not foretold)))
    print("If subtle failures count as good:", figures(runs, (*GOOD, *SUBTLE)))


if __name__ == "__main__":
    main()
