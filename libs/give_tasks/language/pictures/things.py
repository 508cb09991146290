"""How the plants, vehicles and household things are drawn."""

from give_tasks.language.pictures.shapes import (
    Drawing,
    Kind,
    Part,
    Point,
    arc,
    blade,
    box,
    curve,
    disc,
    line,
    oval,
    pair,
    polygon,
    turned,
)


def _windows(usual: str, radius: float, *centres: Point) -> Part:
    looks: dict[str | None, list[Drawing]] = {
        "square": [[box(x - radius, y - radius, x + radius, y + radius, "glass")] for x, y in centres],
        "round": [[disc(x, y, radius * 1.1, "glass")] for x, y in centres],
    }
    return Part("window", {usual: looks[usual], **looks})


def _leaves(length: float, *stalks: tuple[float, float, float]) -> Part:
    """Draw leaves. Each of `stalks` is where a leaf grows from, and its angle."""

    def leaf(x: float, y: float, pointy: bool) -> Drawing:
        radius = length * 0.36
        shape = blade(x, y, length, length / 2, "leaf") if pointy else disc(x, y - radius, radius, "leaf")
        return [shape, line((x, y), (x, y - length / 2), width=0.9)]

    return Part(
        "leaf",
        {
            feature: [turned(leaf(x, y, feature == "pointy"), angle, x, y) for x, y, angle in stalks]
            for feature in ("pointy", "round")
        },
        behind=True,
    )


HOUSE = Kind(
    "house",
    "yellow",
    [box(14, 40, 86, 95)],
    (
        Part(
            "roof",
            {
                "pointy": [[polygon((4, 42), (50, 4), (96, 42), paint="dark")]],
                "round": [[polygon(*arc(50, 42, 43, 35, 180, 360), paint="dark")]],
            },
        ),
        _windows("square", 7.5, (28, 62), (72, 62)),
        Part("door", {None: [[box(41, 64, 59, 95, "wood"), disc(55, 80, 1.5, "gold", outlined=False)]]}),
    ),
)

CAR = Kind(
    "car",
    "red",
    [
        polygon(
            (3, 71),
            *curve((3, 56), (3, 48), (16, 47)),
            *curve((19, 32), (21, 23), (30, 23)),
            *curve((60, 23), (67, 23), (70, 31)),
            *curve((76, 46), (97, 48), (97, 58)),
            (97, 71),
        ),
        oval(92, 57, 3, 3.5, "gold"),
    ],
    (
        Part("wheel", {"round": pair(disc(23, 72, 11, "ink"), disc(23, 72, 5, "white"))}),
        _windows("square", 7.5, (33, 37), (56, 37)),
        Part("door", {None: [[box(44, 48, 64, 67, "light"), line((47, 53), (52, 53), width=1.8)]]}),
    ),
)

BOAT = Kind(
    "boat",
    "blue",
    [line((50, 5), (50, 68), width=2, paint="wood"), polygon((3, 66), (97, 66), (80, 93), (20, 93))],
    (
        Part(
            "sail",
            {
                "pointy": [
                    [polygon((46, 16), (46, 60), (14, 60), paint="white")],
                    [polygon((54, 6), (90, 60), (54, 60), paint="white")],
                ]
            },
        ),
        _windows("round", 5.2, (30, 78), (50, 78), (70, 78)),
    ),
)

ROCKET = Kind(
    "rocket",
    "red",
    [
        polygon((41, 80), (40, 90), (45, 87), (50, 98), (55, 87), (60, 90), (59, 80), paint="gold"),
        polygon(*curve((50, 2), (72, 22), (71, 55), (63, 80)), *curve((37, 80), (29, 55), (28, 22), (50, 2))),
        line(*curve((39, 17), (50, 21), (61, 17))),
    ],
    (
        _windows("round", 6.5, (50, 34), (50, 56)),
        Part(
            "fin",
            {
                "pointy": pair(polygon((35, 50), (19, 68), (16, 92), (39, 76), paint="dark")),
                "round": pair(*turned([oval(30, 74, 10, 17, "dark")], 25, 30, 74)),
            },
            behind=True,
        ),
    ),
)

FLOWER = Kind(
    "flower",
    "pink",
    [line((50, 44), (50, 96), width=2.6, paint="leaf"), disc(50, 35, 9, "gold")],
    (
        Part(
            "petal",
            {
                feature: [turned([petal], angle, 50, 35) for angle in range(0, 360, 72)]
                for feature, petal in (("round", oval(50, 16, 11, 13)), ("pointy", blade(50, 31, 29, 20)))
            },
            behind=True,
        ),
        _leaves(29, (48, 91, -62), (52, 91, 62)),
    ),
)

APPLE = Kind(
    "apple",
    "red",
    [
        line(*curve((50, 34), (50, 20), (44, 12)), width=3, paint="wood"),
        polygon(
            *curve((50, 32), (84, 12), (100, 56), (76, 86)),
            *curve((76, 86), (66, 98), (58, 94), (50, 91)),
            *curve((50, 91), (42, 94), (34, 98), (24, 86)),
            *curve((24, 86), (0, 56), (16, 12), (50, 32)),
        ),
        *turned([oval(27, 48, 3.5, 9, "light", outlined=False)], 20, 27, 48),
    ],
    (_leaves(29, (51, 22, 62)),),
)

TABLE = Kind(
    "table",
    "brown",
    [polygon((20, 20), (80, 20), (97, 44), (3, 44)), box(3, 44, 97, 51, "dark")],
    (
        Part(
            "leg",
            {
                feature: [*pair(box(8, 50, 17, near)), *pair(box(26, 50, 33, far, "dark"))]
                for feature, near, far in (("long", 94, 80), ("short", 70, 64))
            },
            behind=True,
        ),
    ),
)

CUP = Kind(
    "cup",
    "green",
    [
        oval(44, 82, 38, 8, "white"),
        polygon(
            *curve((12, 28), (11, 66), (20, 82), (36, 82)), *curve((52, 82), (68, 82), (77, 66), (76, 28))
        ),
        oval(44, 28, 32, 8, "light"),
        oval(44, 29.5, 25, 4.5, "wood", outlined=False),
    ],
    (
        Part(
            "handle",
            {
                "round": [[line(*arc(78, 51, 14, 14, -120, 130), width=5, paint="body")]],
                "square": [[line((70, 38), (93, 38), (93, 63), (68, 63), width=5, paint="body")]],
            },
            behind=True,
        ),
    ),
)

BALL = Kind(
    "ball",
    "blue",
    [
        disc(50, 50, 42),
        *turned(
            [
                line((50, 8), (50, 92), width=1.8),
                line((8, 50), (92, 50), width=1.8),
                line(*curve((21, 20), (45, 50), (21, 80)), width=1.8),
                line(*curve((79, 20), (55, 50), (79, 80)), width=1.8),
            ],
            25,
            50,
            50,
        ),
    ],
)

THINGS = (HOUSE, CAR, BOAT, ROCKET, FLOWER, APPLE, TABLE, CUP, BALL)
