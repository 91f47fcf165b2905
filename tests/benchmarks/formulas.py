"""From a formula's text to a checked graph, and back. Run it with `python -m tests.benchmarks.formulas`."""

import time

from ascmodel.formula.reader import read_formula
from ascmodel.formula_view.writer import write_formula

FRAME_MS = 1000 / 60
HEAD = 'def kernel(x: "float16[b, s, 256]", w: "float16[256]"):\n    h = x.float()\n'
STEPS = {
    "elementwise": ("h = h * {n} + w", "g = torch.tanh(h)", "h = torch.where(g > 0, h, g * {n})", "h = F.silu(h) - g"),
    "norms": (
        "c = h - h.mean(-1, keepdim=True)",
        "v = (c * c).mean(-1, keepdim=True)",
        "h = c * torch.rsqrt(v + {n})",
        "h = h * w + 1",
    ),
    "fused": ("h = h - h.mean(-1, keepdim=True)", "h = h * {n}", "g = h.amax(1, keepdim=True)", "h = h + g"),
}


def formula(kind, lines):
    steps = (STEPS[kind][line % 4].format(n=0.5 + line / 1000) for line in range(lines - 3))
    return HEAD + "".join(f"    {step}\n" for step in steps) + "    return h.half()\n"


def checked(text):
    document = read_formula(text)
    document.findings()
    return document


def best_ms(work, rounds):
    times = []
    for _ in range(rounds):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times) * 1000, result


def main():
    print("kind          lines   nodes  graphs   read and check   a line   frames      print")
    for kind in STEPS:
        for lines in (20, 200, 2000):
            text, rounds = formula(kind, lines), 9 if lines == 20 else 1
            reading, document = best_ms(lambda text=text: checked(text), rounds)
            printing, _ = best_ms(lambda document=document: write_formula(document), rounds)
            nodes = sum(len(graph.nodes) for graph in document.graphs)
            print(
                f"{kind:12}{lines:7}{nodes:8}{len(document.graphs):8}{reading:14.1f} ms{reading / lines:6.2f} ms"
                f"{reading / FRAME_MS:9.1f}{printing:8.1f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
