"""Charts and SmartArt, which live in parts of their own."""

from collections.abc import Callable
from gettext import gettext as _

from meisho.formats.office.drawing import translate_descriptions, translate_shapes
from meisho.formats.office.elements import ENGLISH, ancestor, descendants
from meisho.formats.office.number_formats import translate_number_formats
from meisho.formats.office.package import Package
from meisho.formats.office.walk import Twin, Walk, within

ChartData = Callable[[str, str], Callable[[str], str]]
"""From a chart's part and place to the English of each text in the cells behind it."""


def translate_graphics(package: Package, part: str, walk: Walk, place: str, data: ChartData) -> None:
    """The charts and SmartArt that `part` shows."""
    for chart in filter(walk.first_visit, package.related(part, "chart", "chartEx")):
        _translate_chart(package, chart, walk, within(place, _("chart")), data)
    # SmartArt's drawing repeats the text of its data, in any order and perhaps more than once.
    for kind in ("diagramData", "diagramDrawing"):
        for diagram in filter(walk.first_visit, package.related(part, kind)):
            root = package.xml(diagram)
            translate_shapes(root, walk, within(place, _("SmartArt")), Twin((part, "SmartArt")))
            translate_descriptions(root, walk, place)


def _translate_chart(package: Package, part: str, walk: Walk, place: str, data: ChartData) -> None:
    root, changes = package.xml(part), walk.changes
    translate_shapes(root, walk, place, Twin(part))
    english = data(part, place)
    for value in descendants(root, "v", "pt", "name", "dispUnitsLbl"):
        if value.text and ancestor(value, "numCache", "numLit", "numDim", "pivotSource") is None:
            is_title = ancestor(value, "title") is not None and ancestor(value, "strRef") is None
            value.text = walk.text(value.text, place, Twin(part)) if is_title else english(value.text)
    for shapes in filter(walk.first_visit, package.related(part, "chartUserShapes")):
        translate_shapes(package.xml(shapes), walk, place)
    translate_number_formats(root, walk, place)
    if walk.changes > changes:
        for language in descendants(root, "lang"):
            language.set("val", ENGLISH)
        for properties in descendants(root, "bodyPr"):
            if properties.get("vert") in ("eaVert", "wordArtVertRtl"):
                properties.set("vert", "horz")
                properties.set("rot", "-5400000" if ancestor(properties, "title") is not None else "0")
