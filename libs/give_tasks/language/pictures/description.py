"""A scene in words. Parts are counted and placed from their drawings, so the two cannot disagree."""

from collections import Counter
from collections.abc import Iterator, Sequence

from give_schemas.picture import Described, Description, Figure, Location, Scene
from give_tasks.language.pictures.catalogue import KINDS, LOCATIONS, check
from give_tasks.language.pictures.shapes import Drawing

_MIDDLE = 7
"""A part this near its thing's middle, in hundredths of the thing's size, is on neither side."""


def describe(scene: Scene) -> Description:
    check(scene)
    ids = _ids([figure.kind for figure in scene.figures])
    return Description(
        tuple(
            Described(
                id=id_,
                name=figure.kind,
                colour=figure.colour,
                size=figure.size,
                location=figure.location,
                objects=tuple(_parts(figure)),
            )
            for id_, figure in zip(ids, scene.figures, strict=True)
        )
    )


def caption(scene: Scene) -> str:
    """Describe a scene in English, for a researcher who cannot see the picture."""
    return ", ".join(
        f"{f.size} {f.colour} {f.kind} ({f.location})" if f.size else f"{f.colour} {f.kind}"
        for f in scene.figures
    )


def _parts(figure: Figure) -> Iterator[Described]:
    for part in KINDS[figure.kind].parts:
        feature = part.chosen(figure.features)
        for id_, drawing in zip(_ids([part.name] * part.count), part.looks[feature], strict=True):
            yield Described(id=id_, name=part.name, feature=feature, location=_location(drawing))


def _ids(names: Sequence[str]) -> Iterator[str]:
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        yield f"{name}{seen[name]}" if names.count(name) > 1 else name


def _location(drawing: Drawing) -> Location:
    def third(values: Sequence[float]) -> int:
        offset = (min(values) + max(values)) / 2 - 50
        return 1 + (offset > _MIDDLE) - (offset < -_MIDDLE)

    xs, ys = zip(*(point for shape in drawing for point in shape.points), strict=True)
    return LOCATIONS[3 * third(ys) + third(xs)]
