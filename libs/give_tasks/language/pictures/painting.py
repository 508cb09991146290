"""A scene as pixels. Import this late: most processes never draw, and need not load Pillow."""

import struct
import zlib
from random import Random

from PIL import Image, ImageDraw

from give_schemas.picture import Colour, Figure, Scene, Size
from give_tasks.language.pictures.catalogue import KINDS, LOCATIONS, check
from give_tasks.language.pictures.shapes import Drawing, Paint, Point

Rgb = tuple[int, int, int]

SIDE = 384
_CELL = SIDE // 3
_SIDES: dict[Size | None, int] = {"small": 72, "big": 120, None: 336}
_OUTLINE = 1.4
_OVERSAMPLING = 3

_BODY: dict[Colour, Rgb] = {
    "red": (222, 52, 48),
    "orange": (247, 144, 40),
    "yellow": (250, 220, 56),
    "green": (62, 172, 80),
    "blue": (56, 124, 226),
    "purple": (148, 84, 200),
    "pink": (250, 156, 196),
    "brown": (146, 96, 56),
    "grey": (156, 160, 166),
}
_FIXED: dict[Paint, Rgb] = {
    "ink": (44, 40, 52),
    "white": (255, 255, 255),
    "blush": (255, 200, 196),
    "glass": (204, 236, 250),
    "leaf": (124, 190, 96),
    "wood": (104, 68, 48),
    "gold": (255, 190, 60),
}


def paint(scene: Scene) -> bytes:
    """Paint a scene as a PNG that holds nothing but pixels."""
    check(scene)
    random = Random(scene.variant)
    # Any lighter, and the palette would merge the paper with white.
    page = Image.new("RGB", (SIDE, SIDE), tuple(random.randint(233, 239) for _ in range(3)))
    for figure in scene.figures:
        side = _SIDES[figure.size]
        slack = min(((_CELL if figure.size else SIDE) - side) // 2, 12)
        row, column = divmod(LOCATIONS.index(figure.location), 3)
        x, y = (n * _CELL + (_CELL - side) // 2 + random.randint(-slack, slack) for n in (column, row))
        tile = _tile(figure, side)
        page.paste(tile, (x, y), tile)
    return _png(page)


def _layers(figure: Figure) -> Drawing:
    kind = KINDS[figure.kind]

    def parts(behind: bool) -> Drawing:
        looks = (part.looks[part.chosen(figure.features)] for part in kind.parts if part.behind == behind)
        return [shape for look in looks for drawing in look for shape in drawing]

    return [*parts(behind=True), *kind.body, *parts(behind=False)]


def _tile(figure: Figure, side: int) -> Image.Image:
    body = _BODY[figure.colour]
    paints = _FIXED | {"body": body, "light": _mixed(body, 255, 0.5), "dark": _mixed(body, 0, 0.2)}
    tile = Image.new("RGBA", (side * _OVERSAMPLING,) * 2)
    pen = ImageDraw.Draw(tile)
    scale = tile.width / 100

    def stroke(points: list[Point], width: float, colour: Rgb) -> None:
        pixels = max(1, round(width * scale))
        pen.line(points, colour, pixels)
        # Pillow's own joints leave cracks, and it has no round ends.
        if pixels > 2:
            for point in points:
                pen.circle(point, (pixels - 1) / 2, colour)

    for shape in _layers(figure):
        points = [(x * scale, y * scale) for x, y in shape.points]
        if shape.width:
            if shape.outlined:
                stroke(points, shape.width + 2 * _OUTLINE, paints["ink"])
            stroke(points, shape.width, paints[shape.paint])
        else:
            pen.polygon(points, paints[shape.paint])
            if shape.outlined:
                stroke([*points, points[0]], _OUTLINE, paints["ink"])
    return tile.reduce(_OVERSAMPLING)


def _mixed(colour: Rgb, grey: int, share: float) -> Rgb:
    red, green, blue = (round(channel + (grey - channel) * share) for channel in colour)
    return red, green, blue


def _png(page: Image.Image) -> bytes:
    """Pillow saves only to files, which the rules do without. A palette keeps the log small."""

    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    indexed = page.quantize(128, Image.Quantize.FASTOCTREE)
    pixels = indexed.tobytes()
    rows = b"".join(b"\0" + pixels[start : start + SIDE] for start in range(0, len(pixels), SIDE))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", SIDE, SIDE, 8, 3, 0, 0, 0))
        + chunk(b"PLTE", bytes(indexed.getpalette() or ()))
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )
