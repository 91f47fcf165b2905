"""CPU time of reading and writing code, against Python's own compiling of it: python tests/benchmarks/scripts.py"""

from functools import partial

from inference import build, milliseconds

from ascmodel.document.document import Document
from ascmodel.formats import cpp_writer, python_reader, python_writer


def main():
    print(f"{'nodes':>7} {'read':>9} {'µs/node':>8} {'compile()':>10} {'write .py':>10} {'write .cpp':>11}   (ms)")
    for count in (100, 1_000, 10_000):
        document = Document([build(count, 7)])
        script = python_writer.write(document, 0)[0]
        actions = (
            partial(python_reader.read, script),
            partial(compile, script, "script", "exec"),
            partial(python_writer.write, document, 0),
            partial(cpp_writer.write, document, 0),
        )
        read, compiled, python, cpp = (milliseconds(lambda _, act=act: act(), 3) for act in actions)
        print(f"{count:>7} {read:>9.1f} {read / count * 1000:>8.0f} {compiled:>10.1f} {python:>10.1f} {cpp:>11.1f}")


if __name__ == "__main__":
    main()
