"""Writes a changed world into its old file, keeping the comments and every line that still holds."""

import re
from collections import defaultdict

from give_schemas.hunt import Edge, World
from give_tasks.hunt.worldfile.floorplan import ROW
from give_tasks.hunt.worldfile.lines import Line
from give_tasks.hunt.worldfile.reader import parse
from give_tasks.hunt.worldfile.writer import format

_Key = tuple[str, ...]
_FLOOR: _Key = ("floor",)
_RULER = re.compile(r"#\s+0(\s+[0-9]+)*")
_WORDS_IN_KEY = {"room": 2, "door": 2, "alarm": 2, "landmark": 2, "button": 2, "opening": 3}


def rewrite(source: str, world: World) -> str:
    """The text of `world`, as close to the world file `source` as it can be."""
    before = parse(source)
    if before == world:
        return source
    old, new = _statements(format(before)), _statements(format(world))
    # A button with no slot in the file is laid out by its neighbours, so it must be written out with them.
    resettled = {("button", name) for wall in _walls(before) ^ _walls(world) for name in wall}
    lines: list[tuple[_Key, str]] = []
    written: set[_Key] = set()
    for key, text in _keyed(source):
        if not key or (old[key] == new.get(key) and key not in resettled):
            lines.append((key, text))
        elif key in new and key not in written:
            lines += [(key, line + _comment(key, text)) for line in new[key]]
        written.add(key)
    at = 0
    for key, texts in new.items():
        if key not in written and key[0] != "format":
            at = max((n + 1 for n, (other, _) in enumerate(lines) if other[:1] == key[:1]), default=at)
            lines[at:at] = [(key, text) for text in texts]
        at = max((n + 1 for n, (other, _) in enumerate(lines) if other == key), default=at)
    return "\n".join(text for _, text in lines)


def _keyed(text: str) -> list[tuple[_Key, str]]:
    """Each line, with what it describes. A comment or an empty line has the empty key."""
    keyed: list[tuple[_Key, str]] = []
    for raw in re.split(r"\r\n?|\n", text):
        line = raw.strip()
        words = [re.sub(r"\s", "", word) for word in Line("", 0, line).words]
        key: _Key = ()
        if ROW.fullmatch(line) or (keyed and keyed[-1][0] == _FLOOR and _RULER.fullmatch(line)):
            key = _FLOOR
        elif words:
            kind, *rest = words[: _WORDS_IN_KEY.get(words[0].lower(), 1)]
            if kind.lower() == "opening":
                rest = [*(str(int(number)) for number in rest[0].split(",")), rest[1].lower()]
            key = (kind.lower(), *rest)
        keyed.append((key, raw))
    return keyed


def _statements(text: str) -> defaultdict[_Key, list[str]]:
    found = defaultdict(list)
    for key, line in _keyed(text):
        if key:
            found[key].append(line)
    return found


def _comment(key: _Key, line: str) -> str:
    found = None if key[0] in ("floor", "about", "room") else re.search(r"\s*#.*", line)
    return found[0] if found else ""


def _walls(world: World) -> set[tuple[str, ...]]:
    walls = defaultdict(list)
    for button in world.scene.buttons:
        walls[Edge(button.tile, button.wall)].append(button.id)
    return {tuple(names) for names in walls.values()}
