"""The frames that are drawn without a browser, against the browser's own."""

import base64

import numpy as np
from msgspec import to_builtins
from msgspec.structs import replace

from give_tasks.hunt.pixels.drawing import draw_with_owners
from tests.browser.test_scene import CLASSIC, SHOWROOM, harness, show, situations  # noqa: F401

SIZE = (640, 400)
SMALLEST = 150
"""Pixels. An object that covers fewer in both frames is not compared."""


async def shots(page, cases):
    script = """each => {
      const bytes = new Uint8Array(h.pixels(each).buffer);
      let text = "";
      for (let n = 0; n < bytes.length; n += 32768)
        text += String.fromCharCode(...bytes.subarray(n, n + 32768));
      return btoa(text);
    }"""
    texts = [await page.evaluate(script, to_builtins(case)) for case in cases]
    return [
        np.frombuffer(base64.b64decode(text), np.uint8).reshape(*SIZE[::-1], 4)[::-1, :, 2::-1]
        for text in texts
    ]


async def test_objects_appear_where_and_in_the_colour_in_which_the_browser_draws_them(show):  # noqa: F811
    missed, offsets, tints, walls = [], [], [], []
    for scene, stride in ((SHOWROOM, 4), (CLASSIC.scene, 13)):
        armed = tuple(tile.id for tile in scene.alarm_tiles)
        cases = [replace(case, armed_tiles=armed) for case in situations(scene)][::stride]
        page = await show(scene, cases[0])
        colours = await shots(page, cases)
        await page.evaluate("h.paintIds()")
        codes = await page.evaluate("h.codes()")
        for case, colour, painted in zip(cases, colours, await shots(page, cases), strict=True):
            frame, boxes, owners = draw_with_owners(scene, case, SIZE)
            names, painted = np.array([*owners, ""])[boxes.T], painted @ [65_536, 256, 1]
            walls.append(np.abs(frame.astype(int) - colour).mean())
            for name, code in codes.items():
                ours, theirs = names == name, painted == code
                if max(ours.sum(), theirs.sum()) < SMALLEST:
                    continue
                if not (ours.any() and theirs.any()):
                    missed.append((case, name))
                    continue
                offsets.append(np.linalg.norm(np.argwhere(ours).mean(0) - np.argwhere(theirs).mean(0)))
                tints.append(np.abs(frame[ours].mean(0) - colour[theirs].mean(0)).max())
    assert not missed
    assert len(offsets) > 100
    assert np.median(offsets) < 1.5 and max(offsets) < 20
    assert np.median(tints) < 25 and max(tints) < 64
    assert np.mean(walls) < 22
