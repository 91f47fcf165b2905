"""Rule text to first result, imports aside, against the graph engine's 0.3 s (a g++ build per rule).

Each rule is timed in fresh processes, so nothing is cached. The engine's figure was measured apart, not in this run.
Run: python tests/benchmarks/rules.py
"""

import json
import statistics
import subprocess
import sys
import time

from ascmodel.rules import parse_tensor, read_rule
from ascmodel.symbols import warm_up

ENGINE_MS = 300
RUNS = 5
WINDOW = ["s0", "s3", "Floor(Div(s1+2-s4,2))+1", "Floor(Div(s2+2-s5,2))+1"]
OPERATORS = ["s0+s1", "s0-s1", "s0*s1", "Div(s0,s1)", "Ceil(Div(s0,7))", "Pow(s1,2)", "Mod(s0,7)"]
CONVOLUTION = [["s0", None, "s1", "s2"], ["s3", None, "s4", "s5"]]
CASES = {
    "copy": ([["s0"]], [["s0"]], ["21"]),
    "convolution": (CONVOLUTION, [WINDOW], ["8,3,96,128", "32,3,5,5"]),
    "every operator": ([["s0", "s1"]], [[dim] for dim in OPERATORS], ["60,4"]),
    "convolution, symbolic": (CONVOLUTION, [WINDOW], ["n,3,h,w", "32,3,5,5"]),
}


def first_result_ms(name):
    inputs, outputs, shapes = CASES[name]
    text = json.dumps({"shape": {"inputs": inputs, "outputs": outputs}, "dtype": [0] * len(outputs)})
    warm_up()
    start = time.process_time()
    outcome = read_rule(text).run([parse_tensor(shape) for shape in shapes])
    elapsed = time.process_time() - start
    assert outcome.shapes and not outcome.findings
    return elapsed * 1e3


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(first_result_ms(sys.argv[1]))
    else:
        for case in CASES:
            ms = statistics.median(
                float(subprocess.check_output([sys.executable, __file__, case])) for _ in range(RUNS)
            )
            print(f"{case:24}{ms:7.2f} ms CPU{ENGINE_MS / ms:7.0f}x")
