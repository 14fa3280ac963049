"""Line charts side by side, as SVG."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from lxml import etree

_SVG = "http://www.w3.org/2000/svg"
_WIDTH, _HEIGHT = 420, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 400, 40, 260
_TICKS = 5
# Each line has its own dashes, so that none is told by colour alone.
_STYLES = [("#555555", "2 4"), ("#d55e00", "8 4"), ("#0072b2", "none")]


class Chart(NamedTuple):
    title: str
    lines: Mapping[str, Sequence[float]]
    decimals: int


def plot_svg(x_title: str, xs: Sequence[int], charts: Sequence[Chart]) -> bytes:
    size = {"width": str(_WIDTH * len(charts)), "height": str(_HEIGHT)}
    root = etree.Element(
        f"{{{_SVG}}}svg", size | {"font-family": "sans-serif", "font-size": "12"}, {None: _SVG}
    )
    _add(root, "rect", width="100%", height="100%", fill="white")
    for number, chart in enumerate(charts):
        _draw(_add(root, "g", transform=f"translate({number * _WIDTH})"), x_title, xs, chart)
    return etree.tostring(root, encoding="utf-8", pretty_print=True)


def _draw(group: etree._Element, x_title: str, xs: Sequence[int], chart: Chart) -> None:
    values = [value for line in chart.lines.values() for value in line]
    low = min(values)
    extent = max(max(values) - low, (_TICKS - 1) * 10**-chart.decimals)
    places = [_LEFT + (_RIGHT - _LEFT) * (x - xs[0]) // max(1, xs[-1] - xs[0]) for x in xs]

    def height(value: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / extent)

    middle = (_LEFT + _RIGHT) // 2
    _add(group, "text", chart.title, x=middle, y=_TOP - 18, text_anchor="middle", font_weight="bold")
    _add(group, "text", x_title, x=middle, y=_BOTTOM + 40, text_anchor="middle")
    for tick in (low + extent * step / (_TICKS - 1) for step in range(_TICKS)):
        _add(group, "path", d=f"M{_LEFT} {height(tick)}H{_RIGHT}", stroke="#dddddd")
        _add(group, "text", f"{tick:.{chart.decimals}f}", x=_LEFT - 8, y=height(tick) + 4, text_anchor="end")
    for x, place in zip(xs, places, strict=True):
        _add(group, "text", str(x), x=place, y=_BOTTOM + 20, text_anchor="middle")
    for number, ((name, line), (colour, dashes)) in enumerate(zip(chart.lines.items(), cycle(_STYLES))):
        pen = {"fill": "none", "stroke": colour, "stroke_width": "2", "stroke_dasharray": dashes}
        points = list(zip(places, map(height, line), strict=True))
        _add(group, "polyline", points=" ".join(f"{x},{y}" for x, y in points), **pen)
        for x, y in points:
            _add(group, "circle", cx=x, cy=y, r=3, fill=colour)
        key = _LEFT + 115 * number
        _add(group, "path", d=f"M{key} {_HEIGHT - 18}h26", **pen)
        _add(group, "text", name, x=key + 32, y=_HEIGHT - 14)


def _add(parent: etree._Element, tag: str, text: str | None = None, **attributes: object) -> etree._Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    element: etree._Element = etree.SubElement(parent, f"{{{_SVG}}}{tag}", named)
    element.text = text
    return element
