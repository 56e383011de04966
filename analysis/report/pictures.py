"""A figure as the page holds it: whole, and with its panels stacked for a narrow screen."""

import re
from base64 import b64encode
from collections.abc import Sequence
from typing import NamedTuple

POINTS = 72  # to the inch
LEAST_SCALE, MOST_SCALE = 1.35, 1.75  # pixels to the point: legends are then 10 px or more


class Picture(NamedTuple):
    caption: str
    svg: bytes
    tiles: Sequence[tuple[float, float, float, float]] = ()

    @property
    def source(self) -> str:
        return _address(self.svg)

    @property
    def smallest(self) -> int:
        return round(LEAST_SCALE * self._width)

    @property
    def largest(self) -> int:
        return round(MOST_SCALE * self._width)

    @property
    def stacked(self) -> str:
        """Windows onto the one drawing, so that nothing is drawn twice."""
        if not any(left for left, *_ in self.tiles):
            return ""
        drawing = self.svg.decode().partition("<svg")[2].partition(">")[2].rpartition("</svg>")[0]
        windows, down = [], 0.0
        for left, top, width, height in ([POINTS * side for side in tile] for tile in self.tiles):
            windows.append(
                f'<svg y="{down:.2f}" width="{width:.2f}" height="{height:.2f}" '
                f'viewBox="{left:.2f} {top:.2f} {width:.2f} {height:.2f}"><use href="#all"/></svg>'
            )
            down += height
        return _address(
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width:.2f}" height="{down:.2f}" viewBox="0 0 {width:.2f} {down:.2f}">'
            f'<defs><g id="all">{drawing}</g></defs>{"".join(windows)}</svg>'.encode()
        )

    @property
    def _width(self) -> float:
        return float(re.findall(rb'viewBox="0 0 ([\d.]+)', self.svg)[0])


def _address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
