"""The sample's picture: a pagoda among hills and cherry trees."""

import io
import random

from PIL import Image, ImageDraw

_WIDTH, _HEIGHT, _SMOOTHING = 1400, 440, 3


def draw_picture() -> bytes:
    image = Image.new("RGB", (_WIDTH * _SMOOTHING, _HEIGHT * _SMOOTHING), "#f8ead6")
    pen = ImageDraw.Draw(image)

    def polygon(colour: str, *points: tuple[float, float]) -> None:
        pen.polygon([(x * _SMOOTHING, y * _SMOOTHING) for x, y in points], colour)

    def oval(colour: str, x: float, y: float, across: float, down: float) -> None:
        pen.ellipse([v * _SMOOTHING for v in (x - across, y - down, x + across, y + down)], colour)

    oval("#e8946a", 400, 170, 85, 85)
    for colour, x, y, across, down in (
        ("#c3c9b8", 180, 460, 480, 250),
        ("#c3c9b8", 1180, 470, 560, 290),
        ("#97a892", 640, 520, 560, 240),
        ("#6f876f", 1250, 560, 620, 220),
    ):
        oval(colour, x, y, across, down)
    centre = 940
    polygon("#3b3038", (centre - 2, 22), (centre + 2, 22), (centre + 4, 110), (centre - 4, 110))
    for ring in range(5):
        oval("#3b3038", centre, 40 + ring * 10, 7 + ring, 2.5)
    for storey in reversed(range(5)):
        top, wall, eave = 96 + storey * 60, 30 + storey * 6, 82 + storey * 10
        polygon(
            "#a8402f", *((centre + x, top + y) for x, y in ((-wall, 24), (wall, 24), (wall, 90), (-wall, 90)))
        )
        polygon("#f8ead6", *((centre + x, top + y) for x, y in ((-7, 40), (7, 40), (7, 54), (-7, 54))))
        half = [(14, 0), (wall + 14, 18), (eave, 20), (eave - 14, 33)]
        polygon(
            "#3b3038", *((centre + x, top + y) for x, y in [*half, *((-x, y) for x, y in reversed(half))])
        )
    chance = random.Random(888)
    for _blossom in range(520):
        radius = chance.uniform(10, 26)
        colour = chance.choice(("#f6cdd2", "#f0b4bf", "#fbe3e3"))
        oval(colour, chance.uniform(0, _WIDTH), chance.triangular(385, 460, 440), radius, radius)
    buffer = io.BytesIO()
    image.resize((_WIDTH, _HEIGHT), Image.Resampling.LANCZOS).quantize(64).save(buffer, "PNG", optimize=True)
    return buffer.getvalue()
