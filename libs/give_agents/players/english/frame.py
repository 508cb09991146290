"""The slots of a command."""

from dataclasses import dataclass, field, replace

from give_agents.players.meaning import Description, Walk


@dataclass
class Command:
    """What one command says."""

    verb: str | None = None
    side: int | None = None
    compass: int | None = None
    quarters: int | None = None
    slight: bool = False
    count: int | None = None
    counted: bool = False
    """The count has a unit. A bare number is no command."""
    remains: bool = False
    """As in "three steps left", which may be no direction."""
    is_way: bool = False
    """As in "a left"."""
    times: int | None = None
    again: bool = False
    walk: Walk = field(default_factory=Walk)
    toward: Description | None = None
    through: Description | None = None
    thing: Description | None = None
    """The verb's object."""
    when: Walk | None = None
    """Where to do it."""
    stance: tuple[Description, ...] = ()
    """How to stand before it."""
    result: tuple[Description, ...] = ()
    """How to stand after a turn."""
    until: bool = False
    until_told: bool = False
    one_bend: bool = False
    endless: bool = False
    """As far as it goes, unless a goal says otherwise."""
    unknown_goal: bool = False

    def set(self, **slots: object) -> bool:
        self.walk = replace(self.walk, **slots)  # type: ignore[arg-type]
        return True
