"""The Values panel: run the graph, and look at what each node computed."""

from ascstudio.panels.values.panel import ValuesPanel

__all__ = ["ValuesPanel"]
