"""Running a graph on the CPU. See docs/running.md."""

from ascmodel.execution.run.interpreter import Run, run

__all__ = ["Run", "run"]
