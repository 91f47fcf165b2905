"""Names that are safe in the kernel's C++, into which the compiler pastes them."""

from collections.abc import Mapping

from ascmodel.ir.header import Header
from ascmodel.ir.node import Node


def unsafe_names(header: Header, nodes: Mapping[int, Node]) -> dict[int, str]:
    return {}
