"""Pictures agree with their descriptions, judged from the pixels of the PNG."""

import colorsys
import json
import re
from io import BytesIO
from random import Random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

import give
from give_schemas.picture import Figure, Picture, Scene
from give_tasks.language import pictures
from give_tasks.language.pictures import COLOURS, KINDS, LOCATIONS, SIZES, describe, draw, painting

CAT = Scene((Figure("cat", "orange"),))
ROWS = {"upper": -1, "top": -1, "lower": 1, "bottom": 1}
COLUMNS = {"left": -1, "right": 1}


def pixels(scene):
    return np.asarray(Image.open(BytesIO(draw(scene))).convert("RGB"), dtype=np.int16)


def differs(one, other):
    gap = np.abs(one - other)
    return gap[..., 0] + gap[..., 1] + gap[..., 2] > 60


def offsets(location):
    words = location.split("-")
    return ROWS.get(words[0], 0), COLUMNS.get(words[-1], 0)


def bounds(mask):
    """The middle and the extent, each as row and column."""
    points = np.argwhere(mask)
    low, high = points.min(axis=0), points.max(axis=0)
    return (low + high) / 2, high - low + 1


def colour_name(rgb):
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb))
    if saturation < 0.15:
        return "grey"
    ends = {"red": 12, "orange": 42, "yellow": 70, "green": 170, "blue": 255, "purple": 300, "pink": 350}
    name = next((name for name, end in ends.items() if hue * 360 < end), "red")
    return "brown" if name == "orange" and value < 0.7 else name


def main_colour(cell, ink):
    """The commonest, apart from black and white."""
    seen = cell[ink & (cell.max(axis=2) > 90) & (cell.min(axis=2) < 235)].astype(int)
    _, first, counts = np.unique(seen @ (1 << 16, 1 << 8, 1), return_index=True, return_counts=True)
    return colour_name(seen[first[counts.argmax()]])


def test_every_kind_in_every_colour_and_size_is_where_and_as_described():
    random = Random(1)
    left = [(kind, colour, size) for kind in KINDS for colour in COLOURS for size in SIZES]
    random.shuffle(left)
    while left:
        places = random.sample(LOCATIONS, min(random.randint(5, 9), len(left)))
        scene = Scene(tuple(Figure(*left.pop(), place) for place in places), random.randrange(2**16))
        page = pixels(scene)
        seen = set()
        for row, column in np.ndindex(3, 3):
            cell = page[row * 128 :, column * 128 :][:128, :128]
            ink = differs(cell, page[0, 0])
            if ink.any():
                assert not (ink[[0, -1]].any() or ink[:, [0, -1]].any()), "it strays out of its place"
                size = "big" if bounds(ink)[1].max() > 90 else "small"
                seen.add(((row - 1, column - 1), main_colour(cell, ink), size))
        assert seen == {(offsets(o.location), o.colour, o.size) for o in describe(scene).objects}


def part_masks(monkeypatch, kind, part, feature):
    """The scene, and for each of the part's instances the pixels that change when it is left out."""
    scene = Scene((Figure(kind.name, "blue", "big", features={part.name: feature} if feature else {}),))
    whole, masks = pixels(scene), []
    for n in range(part.count):
        others = [drawing for i, drawing in enumerate(part.looks[feature]) if i != n]
        parts = tuple(replace(p, looks={feature: others}) if p is part else p for p in kind.parts)
        with monkeypatch.context() as patch:
            patch.setitem(KINDS, kind.name, kind._replace(parts=parts))
            masks.append(differs(whole, pixels(scene)))
    return scene, masks


@pytest.mark.parametrize("kind", [kind for kind in KINDS.values() if kind.parts], ids=lambda kind: kind.name)
def test_every_described_part_is_visible_in_its_place_with_its_feature(kind, monkeypatch):
    for part in kind.parts:
        first = {}
        for feature in part.looks:
            scene, masks = part_masks(monkeypatch, kind, part, feature)
            described = [o for o in describe(scene).objects[0].objects if o.name == part.name]
            for one, mask in zip(described, masks, strict=True):
                assert one.feature == feature
                assert mask.sum() >= 25, f"{one.id} is hidden"
                for told, seen in zip(offsets(one.location), bounds(mask)[0] - 192, strict=True):
                    assert seen * told > 4 if told else abs(seen) < 14, f"{one.id} is not {one.location}"
            first[feature] = masks[0]
        extent = {feature: bounds(mask)[1] for feature, mask in first.items()}
        if "short" in first:
            assert extent["long"].max() > 1.3 * extent["short"].max(), part.name
        elif len(first) > 1:
            assert np.logical_xor(*first.values()).sum() >= 20, f"each {part.name} looks the same"
        if part.name == "window":
            filled = {feature: mask.sum() / extent[feature].prod() for feature, mask in first.items()}
            assert filled["square"] > 0.9 > filled["round"]


@pytest.mark.parametrize(("name", "ears"), [("cat", "pointy"), ("mouse", "round")])
def test_the_demonstration_animals_are_described_as_in_the_test_s_specification(name, ears):
    sent = pictures.present(Scene((Figure(name, "grey"),)), described=True)
    (animal,) = give.Picture(sent).description["objects"]
    assert (animal["id"], animal["name"]) == (name, name)
    assert animal["objects"][:3] == [
        {"id": "ear1", "name": "ear", "feature": ears, "location": "upper-right"},
        {"id": "ear2", "name": "ear", "feature": ears, "location": "upper-left"},
        {"id": "eye1", "name": "eye", "location": "upper-left"},
    ]


def test_things_of_one_kind_are_numbered():
    things = [("cat", "left"), ("cup", "top"), ("cat", "right")]
    scene = Scene(tuple(Figure(kind, "red", "small", place) for kind, place in things))
    assert [thing.id for thing in describe(scene).objects] == ["cat1", "cup", "cat2"]


def test_a_scene_always_gives_the_same_picture_and_a_variant_another():
    assert draw(CAT) == draw(CAT) != draw(Scene(CAT.figures, variant=1))


def test_without_a_description_a_system_gets_nothing_but_pixels():
    logged = msgspec.json.decode(msgspec.json.encode(pictures.present(CAT, described=False)), type=Picture)
    sent = pictures.for_system(logged)
    assert logged.scene == CAT
    assert list(json.loads(msgspec.json.encode(sent))) == ["png"]
    picture = give.Picture(sent)
    assert picture.description is None
    assert picture.png == draw(CAT)
    chunks, at = [], 8
    while at < len(picture.png):
        chunks.append(picture.png[at + 4 : at + 8])
        at += 12 + int.from_bytes(picture.png[at : at + 4])
    assert chunks == [b"IHDR", b"PLTE", b"IDAT", b"IEND"]


def test_logged_pixels_outlive_a_change_to_the_drawings(monkeypatch):
    logged, before = pictures.present(CAT, described=True, drawn=True), draw(CAT)
    monkeypatch.setitem(KINDS, "cat", KINDS["mouse"])
    assert pictures.png_of(logged) == before != draw(CAT)


def test_a_described_picture_is_drawn_only_when_asked_for_and_then_once(monkeypatch, tmp_path):
    drawn, paint = [], painting.paint
    monkeypatch.setattr(painting, "paint", lambda scene: drawn.append(scene) or paint(scene))
    picture = give.Picture(pictures.for_system(pictures.present(CAT, described=True)))
    assert picture.description and not drawn
    picture.save(tmp_path / "cat.png")
    assert np.asarray(picture.image()).shape == (384, 384, 3)
    assert drawn == [CAT]
    assert (tmp_path / "cat.png").read_bytes() == paint(CAT)
    assert picture.data_url.startswith("data:image/png;base64,iVBOR")


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ([Figure("yeti", "red")], "no drawing of a 'yeti'"),
        ([Figure("cat", "red", location="left")], "needs a size"),
        ([Figure("cat", "red"), Figure("cup", "red", "big", "left")], "needs a size"),
        ([Figure("cat", "red", "big"), Figure("cup", "red", "big")], "Two figures have the location centre"),
        ([Figure("cat", "red", features={"ear": "square"})], "a cat with a square ear"),
        ([Figure("cat", "red", features={"wheel": "round"})], "a cat with a round wheel"),
    ],
)
@pytest.mark.parametrize("show", [describe, draw])
def test_an_impossible_scene_is_refused(show, figures, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        show(Scene(tuple(figures)))
