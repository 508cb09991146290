"""Everything that a scene can hold."""

from collections.abc import Mapping
from typing import get_args

from give_schemas.picture import Colour, Location, Scene, Size
from give_tasks.language.pictures.animals import ANIMALS
from give_tasks.language.pictures.shapes import Kind
from give_tasks.language.pictures.things import THINGS

KINDS: Mapping[str, Kind] = {kind.name: kind for kind in (*ANIMALS, *THINGS)}
COLOURS: tuple[Colour, ...] = get_args(Colour)
SIZES: tuple[Size, ...] = get_args(Size)
LOCATIONS: tuple[Location, ...] = get_args(Location)


def check(scene: Scene) -> None:
    """Raise `ValueError` if no picture could agree with the scene."""
    taken = set()
    for figure in scene.figures:
        if figure.kind not in KINDS:
            raise ValueError(f"There is no drawing of a {figure.kind!r}. Choose from: {', '.join(KINDS)}.")
        if figure.size is None and (len(scene.figures) > 1 or figure.location != "centre"):
            raise ValueError(f"The {figure.kind} needs a size, unless it is alone and in the centre.")
        if figure.location in taken:
            raise ValueError(f"Two figures have the location {figure.location}.")
        taken.add(figure.location)
        possible = {part.name: part.features for part in KINDS[figure.kind].parts}
        for name, feature in figure.features.items():
            if feature not in possible.get(name, ()):
                raise ValueError(f"There is no drawing of a {figure.kind} with a {feature} {name}.")
