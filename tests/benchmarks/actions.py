"""Every action in the window's table, on files of growing size.

python -m tests.benchmarks.actions [--only PART-OF-ID] [--scene NAME] [--first-use] [--wall] [NODES...]

Each action runs with nothing, one node, a wire, everything and a frame selected, wherever it is enabled, and its worst
case counts. A pop-up or a file dialog is answered. `block` is the most CPU time that the window's thread took in one
turn of the event loop, or with --wall the longest turn by the clock, which needs an idle machine. `all` is the CPU time
of all threads until nothing is at work. A slow action is run twice, and the shorter block counts.

With --first-use each action runs once, in a process of its own, and so pays for all that it loads.
"""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

LIMIT_MS, LIMIT_NODES = 100, 1000
MOST_GROWTH = 2.5
"""Over the growth of the graph. Sorting, and the garbage collector, take some."""
NOISE_MS = 50


def timed(path, name, count, wall, ids, tries):
    """With None for `ids`, it only lists them."""
    from tests.benchmarks.actions_window import Bench

    bench = Bench(path, name, count, time.perf_counter if wall else time.thread_time)
    if ids is None:
        return [action.id for action in bench.actions()]
    return {"(opening)": (bench.opening * 1e3, 0)} | bench.run(ids.__contains__, tries)


def measure(scene, start, count, given):
    def in_new_process(ids):
        path.write_bytes(content)  # an action may have saved over it
        tries = 1 if given.first_use or count > LIMIT_NODES else 2
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(timed, path, name, count, given.wall, ids, tries).result()

    with tempfile.TemporaryDirectory() as folder:
        path, name = scene(Path(folder), count)
        content = path.read_bytes()
        ids = [each for each in in_new_process(None) if each.startswith(start) and given.only in each]
        batches = [[each] for each in ids] if given.first_use else [ids]
        return {key: taken for batch in batches if batch for key, taken in in_new_process(batch).items()}


def report(scene, counts, results):
    """Returns the actions that ran."""
    print(f"\n{scene}, block / all in ms".ljust(33), *(f"{count:>15,}" for count in counts))
    rows = {name: row for name in results[0] if None not in (row := [each[name] for each in results])}
    for name, row in rows.items():
        blocks = any(block > LIMIT_MS and count <= LIMIT_NODES for count, (block, _) in zip(counts, row, strict=True))
        grows = len(row) > 1 and row[-1][1] > max(row[-2][1], NOISE_MS) * counts[-1] / counts[-2] * MOST_GROWTH
        cells = (f"{block:7.0f} /{whole:6.0f}" for block, whole in row)
        print(f"{name:32}", *cells, *["BLOCKS"] * blocks, *["GROWS"] * grows)
    for title, choose in (("median", statistics.median), ("worst", max)):
        cells = (f"{choose(block for block, _ in column):7.0f}{'':8}" for column in zip(*rows.values(), strict=True))
        print(f"{f'{title} of {len(rows)}':32}", *cells, flush=True)
    return rows.keys()


def main():
    from tests.benchmarks.actions_scenes import SCENES

    parser = argparse.ArgumentParser()
    parser.add_argument("--only", default="")
    parser.add_argument("--scene", action="append", choices=[scene.__name__ for scene in SCENES])
    parser.add_argument("--first-use", action="store_true")
    parser.add_argument("--wall", action="store_true")
    parser.add_argument("counts", nargs="*", type=int, default=[100, 1000, 10_000])
    given, listed, ran = parser.parse_args(), set(), set()
    for scene, start in SCENES.items():
        if not given.scene or scene.__name__ in given.scene:
            results = [measure(scene, start, count, given) for count in given.counts]
            listed.update(results[0])
            ran.update(report(scene.__name__, given.counts, results))
    print("\nnever enabled:", ", ".join(sorted(listed - ran)) or "none")


if __name__ == "__main__":
    main()
