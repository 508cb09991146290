"""What the log, a system and a researcher each get of a picture."""

from base64 import b64decode, b64encode

from give_schemas.picture import Picture, Scene
from give_tasks.language.pictures.description import describe


def draw(scene: Scene) -> bytes:
    """Draw a scene as a PNG. The same scene gives the same picture."""
    from give_tasks.language.pictures.painting import paint

    return paint(scene)


def present(scene: Scene, *, described: bool, drawn: bool = False) -> Picture:
    """The picture as it is logged. A described one is drawn only if `drawn`; any other always is."""
    return Picture(
        scene,
        describe(scene) if described else None,
        b64encode(draw(scene)).decode() if drawn or not described else None,
    )


def for_system(picture: Picture) -> Picture:
    """Reduce a picture to what a system may see.

    Without a description a system gets pixels alone, since the scene would give the answers away.
    """
    return Picture(png=picture.png) if picture.description is None else picture


def png_of(picture: Picture) -> bytes:
    """The pixels that were sent, if any were, so that a later change to a drawing alters no past lesson."""
    if picture.png is not None:
        return b64decode(picture.png)
    if picture.scene is None:
        raise ValueError("The picture has neither pixels nor a scene.")
    return draw(picture.scene)


def data_url(picture: Picture) -> str:
    return f"data:image/png;base64,{b64encode(png_of(picture)).decode()}"
