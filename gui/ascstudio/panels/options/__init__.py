"""The Options panel: levels, pass switches, and the reason for every result."""

from ascstudio.panels.options.panel import OptionsPanel

__all__ = ["OptionsPanel"]
