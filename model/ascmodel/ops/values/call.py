"""What an evaluator is given: operands as arrays on axes, and the layouts of its results."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ascmodel.findings import Finding, Severity
from ascmodel.ops.reporting import mismatch
from ascmodel.ops.values.arrays import Array
from ascmodel.ops.values.layout import Layout, Memory, Region, Value


@dataclass(slots=True)
class NodeCall:
    inputs: list[Value | Region]
    layouts: list[Layout]
    memory: Memory | None
    """The buffer of a Store or a ScalarData."""
    sizes: Mapping[str, int]
    soc: str | None
    warnings: list[Finding] = field(default_factory=list)

    @property
    def layout(self) -> Layout:
        return self.layouts[0]

    def value(self, port: int = 0) -> Value:
        given = self.inputs[port]
        return Value(given.memory.read(given.layout), given.layout.axes) if isinstance(given, Region) else given

    def warn(self, code: str, message: str) -> None:
        self.warnings.append(Finding(code, Severity.WARNING, message))

    def rearranged(self) -> Array:
        """The first operand, laid onto the result's axes."""
        return self.value().onto(self.layout)

    def exactly(self, array: Array) -> Array:
        """A result that must have the output's shape, axes of 1 aside."""
        if array.squeeze().shape != tuple(n for n in self.layout.shape if n != 1):
            raise mismatch(array.shape, self.layout.shape)
        return array.reshape(self.layout.shape)
