"""The 3D view on its own, in the page `web/harness`, judged by the frames that it draws."""

import random
import subprocess
import sys
from typing import get_args

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from give_schemas.hunt import Button, Colour, Edge, Landmark, LandmarkKind, Pose, Room, Scene, Situation
from give_tasks.hunt.visibility import LEAST_SHARE, screen_position, visible_objects
from give_tasks.hunt.worlds import load_world

CLASSIC = load_world("classic")
AT_FOUR_BUTTONS = replace(CLASSIC.start, pose=Pose(10, 4, 180))
SHOWROOM = Scene(
    (Room("1", "showroom", tuple((x, y) for x in range(4) for y in range(3))),),
    Edge((0, 1), "west"),
    buttons=tuple(
        Button(f"b{n}", (n % 4, 2 * (n // 4)), ("south", "north")[n // 4], colour, "bottom")
        for n, colour in enumerate(get_args(Colour))
    ),
    landmarks=tuple(
        Landmark(kind, kind, (n % 4, 2 * (n // 4)), ("south", "north")[n // 4])
        for n, kind in enumerate(get_args(LandmarkKind))
    ),
)
LEEWAY = 4
"""The service measures boxes, not pixels. Within this factor of the threshold, either answer is right."""


@pytest.fixture(scope="module")
def harness(pytestconfig, tmp_path_factory):
    folder = tmp_path_factory.mktemp("harness")
    npm = [sys.executable, "-c", "import sys, web; web.install(); web.npm(*sys.argv[1:])"]
    build = ["exec", "--", "vite", "build", "harness", "--outDir", folder, "--logLevel", "error"]
    subprocess.run([*npm, *build], cwd=pytestconfig.rootpath / "scripts", check=True)
    return folder


@pytest.fixture
async def show(browser, harness):
    """Opens a scene as `window.h`. An error in the page or a breach of its security policy fails the test."""
    page = await browser.new_page(viewport={"width": 640, "height": 400})
    errors = []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    await page.route("**/*", lambda route: route.fulfill(path=harness / route.request.url.split("/", 3)[3]))

    async def open_scene(scene, situation):
        await page.goto("http://localhost/index.html")
        await page.evaluate("args => { window.h = new Harness(...args) }", to_builtins([scene, situation]))
        return page

    yield open_scene
    assert not errors


def situations(scene):
    """Every pose of the grid, and one off the grid on each tile, with doors and treasure at random."""
    rng = random.Random(1)
    for x, y in (tile for room in scene.rooms for tile in room.tiles):
        astray = Pose(x + rng.uniform(-0.3, 0.3), y + rng.uniform(-0.3, 0.3), rng.uniform(0, 360))
        for pose in (*(Pose(x, y, heading) for heading in (0, 90, 180, 270)), astray):
            doors = tuple(door.id for door in scene.doors if rng.random() < 0.6)
            yield Situation(pose, doors, (), rng.random() < 0.7, rng.random() < 0.7, rng.random() < 0.2)


async def compare(page, scene, cases):
    """Asserts that the frames and the service agree. Returns the ids that were seen, and all ids."""
    frames = await page.evaluate("cases => cases.map(each => h.shares(each))", to_builtins(cases))
    seen, wrong = set(), []
    for case, shares in zip(cases, frames, strict=True):
        visible = visible_objects(scene, case)
        seen.update(visible)
        wrong += [
            (case, name, share / LEAST_SHARE)
            for name, share in shares.items()
            if (share < LEAST_SHARE / LEEWAY if name in visible else share > LEAST_SHARE * LEEWAY)
        ]
    assert not wrong
    return seen, set(frames[0])


async def test_what_is_called_visible_is_what_is_drawn(show):
    for scene in (SHOWROOM, CLASSIC.scene):
        cases = list(situations(scene))
        page = await show(scene, cases[0])
        await page.evaluate("h.paintIds()")
        seen, everything = await compare(page, scene, cases)
        assert seen == everything

    for n, (width, height) in enumerate([(390, 844), (1500, 420), (800, 800)]):
        await page.set_viewport_size({"width": width, "height": height})
        fitted = min(width, height * 1.6)
        while await page.evaluate("h.nextFrame().then(() => h.view.canvas.width)") != fitted:
            pass
        box = await page.locator("canvas").bounding_box()
        centred = {"x": (width - fitted) / 2, "y": (height - fitted / 1.6) / 2}
        assert box == pytest.approx({**centred, "width": fitted, "height": fitted / 1.6}, abs=1)
        await compare(page, CLASSIC.scene, cases[n::17])


async def test_the_view_answers_clicks_shows_changes_and_then_rests(show):
    page = await show(CLASSIC.scene, AT_FOUR_BUTTONS)

    async def pick(situation, name):
        x, y, _ = screen_position(CLASSIC.scene, situation.pose, name, picture_aside=situation.picture_aside)
        script = "([now, x, y]) => (h.pixels(now), h.view.pick(x, y))"
        return await page.evaluate(script, [to_builtins(situation), 320 * (1 + x), 200 * (1 - y)])

    for name in ("b2", "b3", "b4", "b5"):
        assert await pick(AT_FOUR_BUTTONS, name) == name
        box = await page.evaluate("id => h.view.screenRect(id)", name)
        middle = [box["left"] + box["width"] / 2, box["top"] + box["height"] / 2]
        assert await page.evaluate("point => h.view.pick(...point)", middle) == name
    assert await pick(Situation(Pose(6, 3, 90)), "b2") is None, "a wall is in the way"
    assert await pick(Situation(Pose(0, 6, 270), safe_open=True), "trophy") == "picture"
    assert await pick(Situation(Pose(0, 6, 270), picture_aside=True), "trophy") == "safe"
    assert await pick(Situation(Pose(0, 6, 270), picture_aside=True, safe_open=True), "trophy") == "trophy"

    async def share(situation, condition):
        script = f"now => h.pixels(now).filter(rgb => {condition}).length / (640 * 400)"
        return await page.evaluate(script, to_builtins(situation))

    armed = replace(CLASSIC.start, pose=Pose(5, 6, 270))
    red, white = "rgb >> 16 > 200 && (rgb & 0xff00) < 0x6000", "rgb === 0xffffff"
    assert await share(armed, red) > 0.03
    assert await share(replace(armed, armed_tiles=()), red) < 0.001
    plain = await share(AT_FOUR_BUTTONS, white)
    await page.evaluate("h.view.setReachable(['b2', 'b3'], 'b2')")
    assert await share(AT_FOUR_BUTTONS, white) > 1.2 * plain

    turned = replace(AT_FOUR_BUTTONS, pose=Pose(10, 4, 90))
    assert await page.evaluate("now => h.play(now)", to_builtins(turned)) > 1
    assert await page.evaluate("now => h.play(now)", to_builtins(turned)) == 0
    await page.emulate_media(reduced_motion="reduce")
    assert await page.evaluate("now => h.play(now)", to_builtins(AT_FOUR_BUTTONS)) == 1


async def test_pointers_are_hidden_by_walls_cover_no_button_and_come_to_rest(show):
    page = await show(CLASSIC.scene, AT_FOUR_BUTTONS)
    await page.emulate_media(reduced_motion="reduce")
    changed = """([now, pointers]) => {
        h.view.setPointers();
        const plain = h.pixels(now);
        h.view.setPointers(pointers);
        const pixels = h.pixels(now);
        const face = rgb => rgb >> 16 < 80 && Math.max(rgb >> 8 & 255, rgb & 255) > 160;
        const differing = plain.filter((rgb, n) => rgb !== pixels[n]);
        return [differing.length, differing.filter(face).length];
    }"""

    async def pixels(situation, **pointers):
        """How many pixels the pointers change: in all, and on green and blue buttons."""
        return await page.evaluate(changed, to_builtins([situation, pointers]))

    everywhere, on_buttons = await pixels(AT_FOUR_BUTTONS, highlight="b3")
    assert everywhere > 1000 and on_buttons == 0
    behind_the_door = {"arrow": Pose(6, 6, 90)}
    at_the_door = Situation(Pose(6, 4, 0))
    assert (await pixels(at_the_door, **behind_the_door))[0] == 0
    assert (await pixels(replace(at_the_door, open_doors=("d1",)), **behind_the_door))[0] > 500
    assert (await pixels(Situation(Pose(6, 3, 90)), highlight="b2"))[0] == 0, "a wall is in the way"
    at_the_safe = Situation(Pose(0, 6, 270))
    assert (await pixels(at_the_safe, highlight="trophy"))[0] == 0, "it must not give the safe away"
    assert (await pixels(replace(at_the_safe, picture_aside=True, safe_open=True), highlight="trophy"))[
        0
    ] > 1000

    frames = """async id => {
        const start = await h.rest();
        h.view.setPointers({highlight: id});
        return await h.rest() - start;
    }"""
    assert await page.evaluate(frames, "picture") == 1
