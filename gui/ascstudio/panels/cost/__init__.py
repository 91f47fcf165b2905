"""The Cost panel: what the graph moves and computes."""

from ascstudio.panels.cost.panel import CostPanel

__all__ = ["CostPanel"]
