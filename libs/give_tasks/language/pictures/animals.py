"""How the animals are drawn."""

from give_tasks.language.pictures.shapes import (
    Drawing,
    Kind,
    Part,
    arc,
    blade,
    box,
    curve,
    disc,
    line,
    mirrored,
    oval,
    pair,
    polygon,
    turned,
)


def _eye(x: float, y: float, radius: float = 4.6) -> Drawing:
    return [disc(x, y, radius, "white"), disc(x, y, radius * 0.55, "ink", outlined=False)]


def _eyes(x: float, y: float) -> Part:
    return Part("eye", {None: pair(*_eye(x, y))})


def _seated(rx: float) -> Drawing:
    return [oval(50, 75, rx, 21), oval(50, 79, rx * 0.5, 13, "light", outlined=False)]


def _muzzle(y: float) -> Drawing:
    """A mouth and whiskers below a nose at `y`."""
    half = [
        line(*curve((50, y), (50, y + 7), (45, y + 7), (44, y + 4)), width=1.1),
        line((38, y), (21, y - 2), width=0.9),
        line((38, y + 3), (22, y + 6), width=0.9),
    ]
    return [*half, *mirrored(half)]


CAT = Kind(
    "cat",
    "orange",
    [
        *_seated(21),
        oval(50, 38, 26, 21),
        *(line((x, 20), (x, 25), width=1.4) for x in (45, 50, 55)),
        *_muzzle(45),
        polygon((46.5, 42), (53.5, 42), (50, 46), paint="blush"),
    ],
    (
        Part(
            "ear",
            {
                "pointy": pair(
                    polygon((54, 20), (74, 3), (75, 33)),
                    polygon((61, 20), (71, 10), (71.5, 27), paint="blush", outlined=False),
                )
            },
            behind=True,
        ),
        _eyes(39, 35),
        Part(
            "tail",
            {
                "long": [[line(*curve((66, 88), (104, 94), (76, 62), (92, 52)), width=6, paint="body")]],
                "short": [[line(*curve((66, 86), (75, 87), (78, 81)), width=6, paint="body")]],
            },
            behind=True,
        ),
    ),
)

MOUSE = Kind(
    "mouse",
    "grey",
    [
        *_seated(19),
        polygon(
            *arc(50, 39, 21, 18, 180, 360),
            *curve((71, 39), (71, 51), (55, 58), (53, 63))[1:],
            *curve((47, 63), (45, 58), (29, 51), (29, 39)),
        ),
        *(line((50 + side * 8, 56), (50 + side * 27, y), width=0.9) for side in (-1, 1) for y in (53, 60)),
        disc(50, 61, 3.8, "blush"),
    ],
    (
        Part(
            "ear",
            {"round": pair(disc(73, 20, 16), disc(73, 20, 10, "blush", outlined=False))},
            behind=True,
        ),
        _eyes(41, 39),
        Part(
            "tail",
            {
                "long": [[line(*curve((64, 89), (112, 100), (70, 62), (95, 56)), width=2.2, paint="blush")]],
                "short": [[line(*curve((64, 88), (74, 90), (78, 84)), width=2.2, paint="blush")]],
            },
            behind=True,
        ),
    ),
)

RABBIT = Kind(
    "rabbit",
    "brown",
    [
        oval(50, 79, 20, 17),
        oval(50, 83, 10, 10, "light", outlined=False),
        oval(50, 48, 21, 18),
        box(47.5, 58, 52.5, 63, "white"),
        *_muzzle(53),
        oval(50, 52, 3, 2.2, "blush"),
    ],
    (
        Part(
            "ear",
            {
                "long": pair(
                    *turned(
                        [oval(58, 20, 6.5, 18), oval(58, 20, 2.8, 13, "blush", outlined=False)], 12, 58, 36
                    )
                )
            },
            behind=True,
        ),
        _eyes(41, 42),
        Part("tail", {"round": [[disc(74, 85, 8, "light")]]}, behind=True),
    ),
)

PIG = Kind(
    "pig",
    "pink",
    [
        oval(50, 52, 40, 28),
        oval(50, 44, 26, 23),
        oval(50, 52, 11, 8, "light"),
        oval(46, 52, 1.6, 2.8, "ink", outlined=False),
        oval(54, 52, 1.6, 2.8, "ink", outlined=False),
    ],
    (
        Part("ear", {"pointy": pair(polygon((59, 23), (80, 11), (74, 35), paint="dark"))}),
        _eyes(39, 37),
        Part(
            "leg",
            {
                feature: [
                    [box(x, 62, x + 10, foot), box(x, foot - 4, x + 10, foot, "dark")]
                    for x, foot in ((19, low - 4), (36, low), (54, low), (71, low - 4))
                ]
                for feature, low in (("short", 86), ("long", 98))
            },
            behind=True,
        ),
    ),
)

BIRD = Kind(
    "bird",
    "blue",
    [
        polygon(
            *arc(34, 25, 16, 16, 140, 360),
            *curve((50, 25), (52, 40), (72, 44), (95, 30)),
            *curve((88, 47), (80, 82), (18, 86), (21.7, 35.3)),
        )
    ],
    (
        Part("eye", {None: [_eye(31, 23)]}),
        Part(
            "beak",
            {
                feature: [[polygon((22, 19), (tip, 27), (22, 32), paint="gold")]]
                for feature, tip in (("short", 11), ("long", 1.5))
            },
            behind=True,
        ),
        Part(
            "wing",
            {
                "pointy": [turned([blade(36, 50, 38, 18, "dark")], 98, 36, 50)],
                "round": [[oval(52, 53, 14, 11, "dark")]],
            },
        ),
        Part(
            "leg",
            {
                feature: [
                    [line((x, 62), (x, foot), (x - 6, foot + 1), width=2.2, paint="gold")] for x in (41, 59)
                ]
                for feature, foot in (("long", 95), ("short", 78))
            },
            behind=True,
        ),
    ),
)

FISH = Kind(
    "fish",
    "orange",
    [
        polygon(*curve((4, 50), (16, 20), (58, 22), (78, 50)), *curve((78, 50), (58, 78), (16, 80), (4, 50))),
        line(*curve((30, 36), (38, 50), (30, 64))),
        line(*curve((7, 54), (12, 57), (16, 55))),
        *(line(*arc(x, y, 4, 4, -70, 70), width=1) for x, y in ((44, 43), (44, 57), (54, 50))),
    ],
    (
        Part("eye", {None: [_eye(20, 45)]}),
        Part(
            "fin",
            {
                "pointy": [
                    [polygon((32, 32), (58, 11), (56, 37), paint="dark")],
                    [polygon((36, 68), (57, 87), (55, 63), paint="dark")],
                ],
                "round": [[disc(46, 28, 12, "dark")], [disc(46, 72, 11, "dark")]],
            },
            behind=True,
        ),
        Part(
            "tail",
            {
                "pointy": [[polygon((70, 50), (97, 27), (89, 50), (97, 73), paint="dark")]],
                "round": [[oval(84, 50, 13, 17, "dark")]],
            },
            behind=True,
        ),
    ),
)

BUTTERFLY = Kind(
    "butterfly",
    "purple",
    [oval(50, 59, 4.5, 24, "dark"), disc(50, 33, 6, "dark")],
    (
        Part(
            "wing",
            {
                "round": [
                    *pair(*turned([oval(75, 41, 23, 17), disc(81, 41, 6.5, "white")], -32, 75, 41)),
                    *pair(*turned([oval(68, 76, 17, 13), disc(72, 76, 4.5, "white")], 42, 68, 76)),
                ],
                "pointy": [
                    *pair(*turned([blade(52, 56, 58, 32), disc(52, 24, 6, "white")], 50, 52, 56)),
                    *pair(*turned([blade(52, 60, 48, 24), disc(52, 33, 4.5, "white")], 137, 52, 60)),
                ],
            },
            behind=True,
        ),
        Part(
            "antenna",
            {
                "long": pair(line(*curve((52, 30), (54, 10), (66, 5))), disc(66, 5, 2, "ink")),
                "short": pair(line(*curve((53, 30), (55, 23), (60, 21))), disc(60, 21, 2, "ink")),
            },
            behind=True,
        ),
    ),
)

ANIMALS = (CAT, MOUSE, RABBIT, PIG, BIRD, FISH, BUTTERFLY)
