"""What the baselines share: when to remind an idle player, and how to name a button's place on its wall."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from give import NlgSystem, Orientation, Pose, Position, World
from give.geometry import Button, Layout
from give_agents.walls import cell

IDLE_SECONDS = 10.0
"""A player who does nothing about an instruction is reminded after this long, then after twice as long."""
PAUSE_SECONDS = 4.0
"""A player who began to follow an instruction and stopped is told the rest after this long."""
REMINDERS = ("Are you still there?", "Whenever you're ready.", "The trophy is waiting!")
UNWINNABLE = (
    "I'm sorry, there is no way to reach the trophy any more. You can quit the game now.",
    "This game can no longer be won, whatever you do. Please choose Quit to finish.",
)


class Guide(NlgSystem):
    """Speaks up when nothing has happened for a while, but only a few times in a row."""

    def __init__(self) -> None:
        self.said = ""
        self.stuck = False
        self._reminders = 0
        self._under_way = False
        self._remind_at = IDLE_SECONDS

    async def remind(self, opening: str) -> None:
        """Say what to do now. `opening` is empty for a player who has merely paused."""
        raise NotImplementedError

    async def say(
        self,
        *sentences: str,
        refers_to: str | None = None,
        arrow: Pose | None = None,
        highlight: str | None = None,
    ) -> None:
        """Send the sentences as one instruction, with those of the pointers that the study allows."""
        self.said = " ".join(filter(None, sentences))
        self._under_way = False
        self._remind_at = self.now + IDLE_SECONDS * 2**self._reminders
        await self.send(
            self.said,
            refers_to,
            arrow=arrow if self.options.arrows else None,
            highlight=highlight if self.options.highlights else None,
        )

    async def apologise(self) -> None:
        """Say that the game cannot be won, in other words if that was the last thing said."""
        self.stuck = True
        await self.say(UNWINNABLE[self.said == UNWINNABLE[0]])

    def alarm_sounded(self, pressed: str | None = None) -> bool:
        """Whether the action being handled has lost the game, so that nothing is left to say."""
        world = self.world
        tile = world.layout.alarm_at(world.tile)
        return (tile is not None and world.is_armed(tile.id)) or pressed in alarm_buttons(world)

    def notice_activity(self) -> None:
        self._reminders = 0
        self._under_way = True
        self._remind_at = self.now + PAUSE_SECONDS

    async def handle_status_information(
        self, position: Position, orientation: Orientation, visible_objects: tuple[str, ...]
    ) -> None:
        if self.stuck or self.now < self._remind_at or self._reminders == len(REMINDERS):
            return
        if self._under_way:
            await self.remind("")
        else:
            self._reminders += 1
            await self.remind(REMINDERS[self._reminders - 1])


def source_version(files: Iterable[Path]) -> str:
    """Hash a baseline's files with this one. The default version misses files that define no base class."""
    source = b"".join(path.read_bytes() for path in (Path(__file__), *sorted(files)))
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:12]


def alarm_buttons(world: World) -> set[str]:
    return {effect.button for effect in world.definition.effects if effect.kind == "alarm"}


def twins_of(button: Button, layout: Layout) -> list[Button]:
    """Return the other buttons of the same colour on the same wall of the same tile."""
    group = layout.buttons_on(button.tile, button.wall)
    return [other for other in group if other.colour == button.colour and other.id != button.id]


def place_among(button: Button, others: list[Button]) -> str:
    """Name a button's place among others on its wall, in one word where one is enough."""
    column, row = cell(button)
    columns, rows = zip(*map(cell, others), strict=True)
    outermost = {
        "top": row > max(rows),
        "bottom": row < min(rows),
        "left": column < min(columns),
        "right": column > max(columns),
    }
    words = [word for word, fits in outermost.items() if fits]
    own = [word for word in words if word in button.slot]
    return (own or words or ["middle" if button.slot == "centre" else button.slot])[0]


def button_noun(button: Button, layout: Layout) -> str:
    """Return "blue button", or such as "top blue button" if it has twins."""
    noun = f"{button.colour} button"
    if not (twins := twins_of(button, layout)):
        return noun
    place = place_among(button, twins)
    # "The right button" could mean the correct one.
    return f"{place}-hand {noun}" if place in ("left", "right") else f"{place} {noun}"
