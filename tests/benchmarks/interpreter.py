"""The interpreter against plain NumPy on a softmax, and its cost per node.

Run from the project's root: python -m tests.benchmarks.interpreter
"""

import time
import tracemalloc

import numpy as np

from ascmodel.execution.cost import cost_of
from ascmodel.execution.program import program_of
from ascmodel.execution.run import run
from ascmodel.execution.run.inputs import Inputs
from ascmodel.execution.run.inspection import inspect
from ascmodel.execution.run.plan import Plan
from tests.model.execution.graphs import finished, loaded, softmax

GOAL = 1.5


def plain_softmax(x):
    powers = np.exp(x - x.max(1, keepdims=True))
    return powers / powers.sum(1, keepdims=True)


def cpu_ms(*jobs, rounds=7):
    """The best time of each. They take turns, so that a busy machine slows all alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(1000 * (time.process_time() - start))
    return [min(taken) for taken in times]


def peak_mib(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def compare_softmax(rows, columns):
    x = np.random.default_rng(0).standard_normal((rows, columns), np.float32)
    document = softmax()
    jobs = lambda: run(document, {"s0": rows, "s1": columns}, {"in0": x}).outputs["out0"], lambda: plain_softmax(x)
    np.testing.assert_allclose(jobs[0](), jobs[1]().ravel(), rtol=1e-4)
    (ours, theirs), (our_peak, their_peak) = cpu_ms(*jobs), map(peak_mib, jobs)
    print(
        f"softmax {rows} x {columns}: {ours:.1f} ms against {theirs:.1f} ({ours / theirs:.2f}x), "
        f"{our_peak:.1f} MiB against {their_peak:.1f} ({our_peak / their_peak:.2f}x)"
    )
    return max(ours / theirs, our_peak / their_peak)


def time_chain(length):
    builder, last = loaded([8, 8]), "l0"
    for index in range(length):
        builder.maximum(f"n{index}", last, "l0")
        last = f"n{index}"
    document = finished(builder, last)
    running, inspecting, counting = cpu_ms(
        lambda: run(document),
        lambda: inspect(Plan(program_of(document), {}), Inputs()),
        lambda: cost_of(program_of(document)),
        rounds=3,
    )
    print(f"chain of {length}: run {running:.1f} ms, with every node kept {inspecting:.1f} ms, cost {counting:.1f} ms")


if __name__ == "__main__":
    worst = compare_softmax(4096, 4096)
    for shape in ((100_003, 37), (13, 1_000_003), (32, 128)):
        compare_softmax(*shape)
    for length in (100, 1_000, 10_000):
        time_chain(length)
    print(f"4096 x 4096 is {'within' if worst <= GOAL else 'BEYOND'} {GOAL}x of NumPy")
