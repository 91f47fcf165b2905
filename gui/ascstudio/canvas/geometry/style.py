"""The size of cards and the direction of flow. A document stores one set of positions, which each style stretches."""

from functools import cached_property

from msgspec import Struct

from ascmodel.ir.graph import COLUMN, ROW, Point
from ascmodel.layout.shapes import GRID, HEIGHT, WIDTH, Box, half_width, port_offset

LINE_HEIGHT = 24.0
_GAPS = {(False, False): (40, 36), (True, False): (20, 12), (False, True): (24, 48), (True, True): (14, 32)}
"""Across and along the flow, by `compact` and `sideways`."""


class CardStyle(Struct, frozen=True, dict=True):
    """In flow coordinates x runs across the flow and y along it. `turn` leads to the scene's, and back."""

    compact: bool = False
    sideways: bool = False
    width: float = WIDTH
    height: float = HEIGHT
    spacing: float = 0.0
    """Added between rows, where the window has room for it."""

    def turn(self, point: Point) -> Point:
        return (point[1], point[0]) if self.sideways else point

    def turn_box(self, box: Box) -> Box:
        return (box[1], box[0], box[3], box[2]) if self.sideways else box

    @cached_property
    def span(self) -> Point:
        """Of a card, across and along the flow."""
        return self.turn((self.width, self.height))

    @cached_property
    def stretch(self) -> Point:
        """Enough that cards which are clear of each other in one style are so in all."""
        (across, along), (beside, between) = self.span, _GAPS[self.compact, self.sideways]
        return (
            max((across + beside) / COLUMN, across / (WIDTH + GRID)),
            max((along + between + self.spacing) / ROW, along / (HEIGHT + GRID)),
        )

    def card(self, position: Point) -> Box:
        (across, along), (kx, ky) = self.span, self.stretch
        x, y = position[0] * kx, position[1] * ky
        return self.turn_box((x - across / 2, y, x + across / 2, y + along))

    def position_at(self, middle: Point) -> Point:
        """What to store for a card whose middle lies at this point of the scene."""
        (x, y), (kx, ky) = self.turn(middle), self.stretch
        return x / kx, (y - self.span[1] / 2) / ky

    def stored_shift(self, by: Point) -> Point:
        (dx, dy), (kx, ky) = self.turn(by), self.stretch
        return dx / kx, dy / ky

    def scene_shift(self, by: Point) -> Point:
        return self.turn((by[0] * self.stretch[0], by[1] * self.stretch[1]))


PLAIN = CardStyle()
"""The scene's coordinates are the stored ones."""


def port_place(index: int, ports: int, across: float) -> float:
    """From the middle of an edge that is `across` long."""
    return port_offset(index, ports) * across / WIDTH


def port_reach(ports: int, across: float) -> float:
    """How far from the middle a row of ports reaches: past the card, if it is a long one."""
    return half_width(ports) * across / WIDTH
