"""The profile panel. Polars and pyqtgraph are loaded only once there is a capture to show."""

from ascstudio.panels.profile.panel import ProfilePanel

__all__ = ["ProfilePanel"]
