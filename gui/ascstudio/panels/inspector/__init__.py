"""The Inspector: everything about the selected node, or about the graph."""

from ascstudio.panels.inspector.panel import Inspector

__all__ = ["Inspector"]
