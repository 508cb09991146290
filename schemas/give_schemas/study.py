"""A study: as a researcher writes it, and as it is stored."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct, json, structs

from give_schemas.base import STUDY_FORMAT, Name, Text
from give_schemas.design import EpisodeCount, StudyDesign
from give_schemas.hunt import HuntOptions
from give_schemas.questionnaire import Questionnaire
from give_schemas.rating import RatingQuestion
from give_schemas.scenario import Scenario, Scenarios

Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Prose = Annotated[str, Meta(max_length=20_000)]
"""Markdown, or plain text in a study without `markdown`. A blank line starts a paragraph."""
LanguageTag = Annotated[str, Meta(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$", max_length=35)]
Address = Annotated[str, Meta(max_length=2_000)]
Questionnaires = Annotated[tuple[Name | Questionnaire, ...], Meta(max_length=20)]
"""Each is written out, or is the name of a built-in one."""
Variants = Annotated[tuple[HuntOptions, ...], Meta(min_length=1, max_length=8)]
MAX_HOLDERS = 100
Holders = Name | Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_HOLDERS)]
"""Who holds a seat: `person`, a system or a simulated player. A list makes a condition of each."""

PERSON = "person"
DEFAULT_TASK = "hunt"
DEFAULT_SERVER_TASK = "dialog"
"""The task of a server for which none is named."""
TASK_PARTS = ("worlds", "hunt", "givers", "dialog", "rating")
"""The parts of a study file that only some tasks read."""

Status = Literal["draft", "piloting", "open", "paused", "closed"]
Mode = Literal["live", "pilot", "preview"]
"""Only `live` participations count, in quotas and in results."""

Exit = Literal[
    "completed",
    "no_consent",
    "unsuitable_device",
    "study_full",
    "waited_too_long",
    "failed_checks",
    "not_eligible",
    "left",
    "screened_out",
]
"""`not_eligible`: took part in an excluded study. `left`: did not finish the tutorial.
`screened_out`: by a rule, a quota or a quiz of a questionnaire."""

Flag = Literal["failed_attention", "failed_gold", "inconsistent", "speeding", "straight_lining", "no_effort"]


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class TimeLimits(Section, frozen=True):
    """Time limits, of up to 86,400 seconds."""

    episode_seconds: Seconds = 1200
    """After this time, an episode ends as `timed_out`."""
    tutorial_seconds: Seconds = 900
    """The same for the tutorial."""
    waiting_seconds: Seconds = 300
    """A participant who has waited this long for an episode leaves as `waited_too_long`."""
    away_seconds: Seconds = 120
    """If a participant is disconnected for this long, the episode ends as `abandoned`."""
    idle_seconds: Seconds = 1800
    """An assigned participant who does nothing between episodes for this long has dropped out."""


LLM_KEY_PREFIX = "GIVE_LLM_KEY_"


class LlmSettings(Section, frozen=True):
    """How to ask a model behind an OpenAI-compatible chat endpoint."""

    model: Annotated[str, Meta(min_length=1, max_length=150)]
    prompt: Annotated[str, Meta(max_length=20_000)] = ""
    """Empty for the task's built-in one."""
    key_variable: Annotated[str, Meta(pattern=rf"^({LLM_KEY_PREFIX}[A-Z0-9_]{{1,50}})?$")] = ""
    """The name of one of the gateway's environment variables, never the key itself."""
    temperature: Annotated[float, Meta(ge=0, le=2)] = 0.0
    max_tokens: Annotated[int, Meta(ge=1, le=32_768)] = 200
    """An answer that reaches this limit is not used."""
    timeout_seconds: Seconds = 25
    """For one answer, with all retries."""
    requests_per_minute: Annotated[float, Meta(ge=0.1, le=1e6)] | None = None
    concurrency: Annotated[int, Meta(ge=1, le=1_000)] = 8
    """Requests at once."""
    extra: dict[str, Any] = {}
    """More fields for each request. A null leaves a field out."""
    vision: bool = False
    """Whether each request has a picture of what the player sees."""


class Endpoint(Section, frozen=True):
    """A system that the gateway calls over HTTP."""

    name: Name
    """The system's name in the results."""
    url: Address
    """The server's address."""
    protocol: Literal["dialport", "openai"] = "dialport"
    capacity: Annotated[int, Meta(ge=1, le=1_000)] = 20
    """Episodes at once, for each gateway."""
    llm: LlmSettings | None = None
    """With the protocol `openai`, and only then."""


class WorldText(Section, frozen=True):
    """A world file's content, so that a study can be whole in one file."""

    text: Annotated[str, Meta(max_length=1_000_000)]


class HuntSettings(HuntOptions, frozen=True):
    games_each: EpisodeCount | None = None
    """The hunt's word for `design.episodes_each`, to which it is moved when the study is read."""


class DialogSettings(Section, frozen=True):
    """The rules of a chat."""

    min_turns: Annotated[int, Meta(ge=0, le=500)] = 3
    """After this many turns, the participant may finish."""
    max_turns: Annotated[int, Meta(ge=1, le=500)] = 20
    """After this many turns, the chat ends."""
    reply_seconds: Seconds = 30
    """A system that takes longer over a turn has failed."""
    systems_each: Annotated[int, Meta(ge=1, le=5)] | None = None
    """How many systems each participant talks to. By default all of them."""
    speech: bool = True
    """Whether to offer speech input and output."""
    scenarios: Address | Scenarios = ()
    """A file beside the study's, or the scenarios themselves. Each chat gets one as its task."""

    @property
    def scenario(self) -> Scenario | None:
        """That of an episode, whose config has one at most."""
        return self.scenarios[0] if isinstance(self.scenarios, tuple) and self.scenarios else None


ColumnName = Annotated[str, Meta(min_length=1, max_length=200)]


class ShownColumn(Section, frozen=True):
    column: ColumnName
    format: Literal["text", "markdown", "dialog", "image", "audio", "video"] = "text"
    """A cell of media holds a path from the items' file, or the bytes in Parquet."""
    label: Annotated[str, Meta(max_length=200)] = ""
    """A heading in place of the usual one. For an output: its system, by default the column's name."""


class ItemColumns(Section, frozen=True):
    """Which columns of a file are shown, and as what. A bare name stands for text."""

    outputs: Annotated[tuple[ColumnName | ShownColumn, ...], Meta(min_length=1, max_length=100)]
    """One column for each system, or one column beside `system`."""
    id: ColumnName | Annotated[tuple[ColumnName, ...], Meta(max_length=5)] = ()
    """Rows with the same id hold outputs for the same input. By default each row stands alone."""
    system: ColumnName | None = None
    """In a long table, the column that names each row's system."""
    context: ColumnName | ShownColumn | None = None
    transcript: ColumnName | None = None
    """A chat that led up to the outputs."""
    source: ColumnName | ShownColumn | None = None
    reference: ColumnName | ShownColumn | None = None
    keep: Annotated[tuple[ColumnName, ...], Meta(max_length=50)] = ()
    """Columns to export with the ratings. Raters never see them."""
    alternatives: Annotated[int, Meta(ge=2, le=5)] | None = None
    """How many of an input's outputs are compared at once. By default all."""


class RatingSettings(Section, frozen=True):
    """What is rated, and how often."""

    items: str
    """A file beside the study's, or `upload:DIGEST` for one that is stored already."""
    questions: Annotated[tuple[RatingQuestion, ...], Meta(min_length=1, max_length=20)]
    """Asked about every item."""
    ratings_per_item: Annotated[int, Meta(ge=1, le=1_000)] = 3
    """How many people rate each item."""
    items_each: Annotated[int, Meta(ge=1, le=200)] = 10
    """How many items each participant rates."""
    gold_each: Annotated[int, Meta(ge=0, le=20)] = 1
    """Items with a known answer that each participant gets besides, if the file has any."""
    repeats_each: Annotated[int, Meta(ge=0, le=20)] = 1
    """Items that each participant is shown a second time."""
    items_name: Annotated[str, Meta(max_length=255)] = ""
    """The name of the file that the stored items were read from, or `sample`. Only the console shows it."""
    columns: ItemColumns | None = None
    """By default the columns are recognised by their usual names."""
    play_to_end: bool | None = None
    """Whether audio and video must be played through before an answer counts. By default only with `mos`."""
    sample_size: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    """People rate the outputs for only so many inputs, chosen at random. A model judge still rates all."""


class Assignment(Section, frozen=True):
    method: Literal["blocks", "random"] = "blocks"
    """Permuted blocks, or independent draws."""
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """By default one is drawn, and stored, when the study is first stored."""
    quota: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    """Participants for each condition."""
    quota_counts: Literal["assigned", "completed"] = "assigned"
    """With `completed`, a drop-out's place is given out again."""
    when_unavailable: Literal["wait", "skip"] = "wait"
    """What admission does while a system is full or down: wait for it, or draw among the others."""
    pin_versions: bool = True
    """Once launched, take only the version that each system had then."""


class Recruitment(Section, frozen=True):
    """How people reach the study, and what they get at the end."""

    platform: Literal["open", "prolific", "custom"] = "open"
    id_parameter: Annotated[str, Meta(max_length=64)] = ""
    """The link's parameter that names the person. For Prolific, `PROLIFIC_PID` by default."""
    parameters: Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=10)] = ()
    """Other parameters to keep. For Prolific, `STUDY_ID` and `SESSION_ID` are always kept."""
    redirect: Address = ""
    """Where people go at the end; `{code}`, `{exit}` and `{PARAMETER}` are filled in."""
    codes: dict[Exit, Annotated[str, Meta(min_length=1, max_length=100)]] = {}
    """A way out that has none here gets one that is made for this study."""
    exclude_studies: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    """Recruits who took part in one of these studies leave as `not_eligible`."""
    bonus: Annotated[float, Meta(ge=0, le=10_000)] = 0
    """For each game won, or for an unflagged participation in other tasks."""
    redirects: dict[Exit, Address] = {}
    """Where each way out leads, in place of `redirect`. An empty address leads nowhere."""
    hourly_rate: Annotated[float, Meta(ge=0, le=10_000)] = 0
    """What is paid for an hour for which the study kept somebody waiting."""
    screen_out_payment: Annotated[float, Meta(ge=0, le=10_000)] = 0
    """What is paid, as a bonus, to somebody who leaves as `screened_out`."""


class Givers(Section, frozen=True):
    """People who give the instructions, as one of a hunt study's systems."""

    system: Name = "human"
    """The name in `systems` that stands for them."""
    consent: Prose = ""
    """If there is any, a giver must agree before the first game."""
    instructions: Prose = ""
    """Your briefing for the givers."""
    recruitment: Recruitment | None = None
    """Left out, only the study's members can give instructions, from the console."""
    games_each: Annotated[int, Meta(ge=1, le=1_000)] = 3
    """The most that one recruit gives."""
    waiting_seconds: Seconds = 600
    """How long a recruit waits for each player."""
    away_seconds: Annotated[float, Meta(gt=0, le=600)] = 45
    """How long a giver may be disconnected from a game."""
    silent_seconds: Seconds = 180
    """How long they may leave a player without a word, from the start or the player's next action."""


class Device(Section, frozen=True):
    min_width: Annotated[int, Meta(ge=0, le=4_000)] = 0
    """Of the screen, in CSS pixels."""
    allow_touch_only: bool = True
    """Whether a device with no mouse or trackpad may take part."""


class Quality(Section, frozen=True):
    max_failed_checks: Annotated[int, Meta(ge=0, le=100)] | None = None
    """With more failed attention checks than this, a participant leaves as `failed_checks`."""
    seconds_per_answer: Annotated[float, Meta(ge=0, le=3_600)] = 1.0
    """Answering faster than this on average is flagged as speeding."""


class Analysis(Section, frozen=True):
    """Frozen at the first launch."""

    primary_measure: Annotated[str, Meta(max_length=120)] = ""
    """A measure's id; by default the task's main one."""
    sample_size: Annotated[int, Meta(ge=1, le=10_000_000)] | None = None
    """Participants in all; by default what the quotas or the items need."""
    exclude: tuple[Flag, ...] = ()
    """People with one of these flags count in no measure."""


class StudyFile(Section, frozen=True, kw_only=True):
    """The top level of a study's file."""

    format: Annotated[int, Meta(ge=1, le=STUDY_FORMAT)] = 1
    """The file's format. The latest is 2."""
    id: Name
    """The name in the study's link."""
    title: Text
    """Shown to participants."""
    task: Name = DEFAULT_TASK
    """Any installed task."""
    language: LanguageTag = "en"
    """What participants read and hear, as a BCP 47 tag such as `de` or `pt-BR`."""
    texts: str | dict[str, str] = {}
    """The study's own wording for the platform's English texts, or the path of a file that holds it."""
    introduction: Prose = ""
    """Shown on the first page."""
    consent: Prose = ""
    """If there is any, it must be agreed to before anything is asked."""
    instructions: Prose = ""
    """Shown before the first episode."""
    markdown: bool | None = None
    """Whether texts are Markdown. Left out, saving makes it true, except in a study stored without it."""
    images: Annotated[dict[str, str], Meta(max_length=50)] = {}
    """The `data:` address of each image that a text names by its file. Reading a file fills them in."""
    systems: Annotated[tuple[Name | Endpoint, ...], Meta(max_length=100)] = ()
    """The names that the systems' workers use, or servers that the gateway calls."""
    worlds: Annotated[tuple[str | WorldText, ...], Meta(max_length=200)] = ()
    """Names of built-in worlds, paths relative to the study's file, or worlds written out."""
    tutorial: bool = True
    """Whether a hunt begins with the tutorial."""
    hunt: HuntOptions | Variants | None = None
    """The game's options, or several sets of them to compare."""
    givers: Givers | None = None
    """Makes people one of a hunt's systems."""
    dialog: DialogSettings | None = None
    rating: RatingSettings | None = None
    before: Questionnaires | None = None
    """Questionnaires before the first episode, by name or written out. In a hunt, `demographics`."""
    between: Questionnaires | None = None
    """Questionnaires after each episode. With several episodes, the task's ratings by default."""
    after: Questionnaires | None = None
    """The last questionnaires. Usually `hunt-ratings` after one game, `dialog-preference` after chats."""
    limits: TimeLimits = TimeLimits()
    device: Device = Device()
    assignment: Assignment = Assignment()
    recruitment: Recruitment = Recruitment()
    quality: Quality = Quality()
    analysis: Analysis = Analysis()
    may_repeat: bool = False
    """Whether the last page offers to take part again."""
    settings: dict[str, Any] | None = None
    """The task's own, which its `Design` decodes."""
    seats: Annotated[dict[Name, Holders], Meta(max_length=50)] = {}
    """A seat that is left out goes to a person, or to each of `systems`, as the task says."""
    design: StudyDesign = StudyDesign()

    @property
    def holders(self) -> dict[str, tuple[str, ...]]:
        """`seats`, with a list for every seat."""
        return {seat: (names,) if isinstance(names, str) else names for seat, names in self.seats.items()}

    @property
    def all_systems(self) -> tuple[str | Endpoint, ...]:
        """`systems`, and then the systems and simulated players that only `seats` names."""
        known = {PERSON, *(each if isinstance(each, str) else each.name for each in self.systems)}
        seated = (name for names in self.holders.values() for name in names if name not in known)
        return (*self.systems, *dict.fromkeys(seated))

    def path_to(self, system: str) -> tuple[str | int, ...]:
        """Find the setting that names one of `system_names`, for an error message."""
        if (index := self.system_names.index(system)) < len(self.systems):
            return "systems", index
        return "seats", next(seat for seat, names in self.holders.items() if system in names)

    @property
    def variants(self) -> tuple[HuntOptions, ...]:
        if isinstance(self.hunt, tuple):
            return self.hunt
        given = self.hunt or HuntOptions()
        return (HuntOptions(*(getattr(given, name) for name in HuntOptions.__struct_fields__)),)

    @property
    def program_names(self) -> tuple[str, ...]:
        """The systems that are not people."""
        return tuple(name for name in self.system_names if not (self.givers and name == self.givers.system))

    @property
    def system_names(self) -> tuple[str, ...]:
        return tuple(each if isinstance(each, str) else each.name for each in self.all_systems)


class WrittenStudy(StudyFile, frozen=True, kw_only=True):
    """A study as a file may spell it, which includes `hunt.games_each`."""

    hunt: HuntSettings | Variants | None = None

    def plain(self) -> StudyFile:
        """Return the study's file. `games_each` stays, if it is set, until the hunt's design moves it."""
        is_bare = isinstance(self.hunt, HuntSettings) and not self.hunt.games_each
        fields: dict[str, Any] = structs.asdict(self)
        return StudyFile(**{**fields, "hunt": self.variants[0] if is_bare else self.hunt})


class Material(Struct, frozen=True):
    """What an episode is about, such as a world: a name, and the task's config."""

    name: str
    config: Raw


class Study(Struct, frozen=True, kw_only=True):
    """One version of a study, with a copy of everything that its file names. Items are kept by digest."""

    file: StudyFile
    materials: tuple[Material, ...]
    tutorial: Material | None = None
    before: tuple[Questionnaire, ...] = ()
    between: tuple[Questionnaire, ...] = ()
    after: tuple[Questionnaire, ...] = ()
    uploads: dict[str, str] = {}
    """Items that were read from a file, by digest. Saving moves them to a table of their own."""
    media: dict[str, bytes] = {}
    """The items' images, audio and video, by name. Saving moves them likewise."""
    warnings: tuple[str, ...] = ()
    """What reading the study's files showed. They are not stored."""
    episodes: int = 1
    """For each participant, as the task's `Design` has planned. Read `episodes_each`."""

    def as_stored(self) -> "Study":
        return structs.replace(self, uploads={}, media={}, warnings=())

    def same_as(self, other: "Study") -> bool:
        """Tell whether two versions are one study. The name of the items' file makes no difference."""
        return self._content() == other._content()

    def _content(self) -> object:
        """Return plain values, in which 30 equals 30.0, and a config may have gained empty fields."""
        rating = self.file.rating and structs.replace(self.file.rating, items_name="")
        bare = structs.replace(self.as_stored(), file=structs.replace(self.file, rating=rating))
        content = json.decode(json.encode(bare))
        return content | {"materials": _without_empty(content["materials"])}

    @property
    def episodes_each(self) -> int:
        """How many episodes a participant has, the tutorial aside."""
        file = self.file
        if file.design.episodes_each or file.task != "dialog" or file.design.systems == "between":
            return file.design.episodes_each or self.episodes
        return (file.dialog and file.dialog.systems_each) or len(file.system_names) or 1


def _without_empty(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_empty(each) for key, each in value.items() if each}
    return [_without_empty(each) for each in value] if isinstance(value, list) else value
