"""CPU time of reading C++, by the size of a graph and by the number of tests: python -m tests.benchmarks.cpp"""

from ascmodel import Document, loads
from ascmodel.formats.dispatch import dumps
from tests.benchmarks.inference import build, milliseconds


def code(nodes, style):
    return dumps(Document([build(nodes, 7)]), ".cpp", style=style)[0]


def tests(count):
    body = code(20, "statements").partition("() {")[2].replace("return graph;", "optimizer.Optimize(graph, result);")
    return "".join(f"TEST(Suite, Case{number}) {{{body}" for number in range(count))


def main():
    texts = {f"{style}, {n} nodes": code(n, style) for style in ("chain", "statements") for n in (100, 1_000, 10_000)}
    texts |= {f"{count} tests of 20 nodes": tests(count) for count in (10, 100, 1_000)}
    for title, text in texts.items():
        time = milliseconds(lambda _, text=text: loads(text), 1)
        print(f"{title:<26} {len(text) / 1000:>7.0f} KB {time:>8.0f} ms {time * 1000 / len(text):>6.2f} ms/KB")


if __name__ == "__main__":
    main()
