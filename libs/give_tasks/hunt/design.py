"""A study of the hunt: systems, worlds and sets of options, after a tutorial."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from give_core.measures import Measure
from give_files.text import read_text
from give_plugins.registry import rules_of
from give_schemas.design import Order
from give_schemas.errors import FieldError, UserError
from give_schemas.hunt import HuntConfig, HuntOptions, World
from give_schemas.study import HuntSettings, Material, Study, StudyFile, WorldText
from give_studies.casts import Mistake, unusual_holders
from give_studies.conditions import options_label
from give_studies.design import Condition, Design, PlannedEpisode, material, merged
from give_studies.factors import combinations_of, settings_of
from give_studies.questions import Question
from give_studies.studychecks import require_distinct
from give_tasks.hunt import worldfile
from give_tasks.hunt.diagnosis import why_unsolvable
from give_tasks.hunt.options import chosen
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import TUTORIAL, builtin_worlds, evaluation_worlds, load_world


class HuntDesign(Design):
    settings_type = HuntSettings
    settings_part = "hunt"
    other_parts = ("worlds", "givers")

    def mistakes(self, file: StudyFile) -> Iterator[Mistake]:
        advice = ". `givers` lets people give instructions, and `give simulate` runs simulated players"
        yield from unusual_holders(file, self.spec.seats, advice)
        if not file.worlds:
            yield ("worlds",), "this may not be empty in a hunt study"
        if isinstance(file.hunt, HuntSettings) and file.hunt.games_each and file.design.episodes_each:
            yield ("hunt", "games_each"), "`design.episodes_each` says the same: give only one of the two"
        for index, variant in enumerate(file.variants):
            if (first := file.variants.index(variant)) < index:
                yield ("hunt", index), f"variant {index + 1} has the same options as variant {first + 1}"

    def prepare(self, file: StudyFile, folder: Path | None) -> Study:
        entries, worlds = zip(
            *(_world(entry, index, folder) for index, entry in enumerate(file.worlds)), strict=True
        )
        require_distinct("worlds", [world.name for world in worlds])
        options = file.variants[0]
        if not isinstance(file.hunt, tuple):
            if games := self.settings(file).games_each:
                file = replace(file, design=replace(file.design, episodes_each=games))
            file = replace(file, hunt=options)
        practice = HuntConfig(load_world(TUTORIAL), tutorial=True, options=shared_tutorial(file) or options)
        return Study(
            file=replace(file, worlds=entries),
            materials=tuple(material(world.name, HuntConfig(world, options=options)) for world in worlds),
            tutorial=material(TUTORIAL, practice) if file.tutorial else None,
        )

    def usual_questionnaires(self, study: Study) -> Mapping[str, tuple[str, ...]]:
        """The ratings are about one guide, so they follow each of several games."""
        each_game = study.episodes_each > 1 and "hunt-ratings" not in (study.file.after or ())
        return {"before": ("demographics",), "between" if each_game else "after": ("hunt-ratings",)}

    def check_change(self, old: StudyFile, new: StudyFile) -> None:
        if set(new.variants) != set(old.variants):
            raise FieldError(("hunt",), "the game's options were frozen when the study was launched")

    def primary_choices(
        self, study: Study, measures: Sequence[Measure], questions: Sequence[Question]
    ) -> list[Measure]:
        never = _never_taken(_all_options(study.file))
        return [each for each in super().primary_choices(study, measures, questions) if each.id not in never]

    def variants(self, study: Study) -> Sequence[HuntOptions | None]:
        return study.file.variants if len(study.file.variants) > 1 else (None,)

    def condition_name(self, study: Study, casts: str, material: str, variant: HuntOptions | None) -> str:
        """A variant is named by the options that not all of them have."""
        own = [
            option
            for option in sorted(chosen(variant or HuntOptions()).items())
            if not all(option in chosen(other).items() for other in study.file.variants)
        ]
        return " / ".join(filter(None, (casts, material, options_label(own))))

    def config(self, material: Material, variant: HuntOptions | None) -> bytes:
        if variant is None:
            return bytes(material.config)
        config = rules_of(self.spec.name).config(bytes(material.config))
        return msgspec.json.encode(replace(config, options=variant))

    def with_settings(self, config: bytes, changes: Mapping[str, Any]) -> bytes:
        game = rules_of(self.spec.name).config(config)
        return msgspec.json.encode(replace(game, options=merged(asdict(game.options), changes, HuntOptions)))

    def tutorial(
        self, study: Study, condition: Condition | None = None, order: Order | None = None
    ) -> PlannedEpisode | None:
        return super().tutorial(study, condition, order) if condition or shared_tutorial(study.file) else None

    def built_in_materials(self) -> Sequence[str]:
        return list(evaluation_worlds())


def _all_options(file: StudyFile) -> list[HuntOptions]:
    """List the sets of options that a game can have. A level with a mistake is reported elsewhere."""
    found = set()
    with suppress(FieldError):
        for levels in combinations_of(file):
            found |= {merged(asdict(each), settings_of(file, levels), HuntOptions) for each in file.variants}
    return list(found or file.variants)


def shared_tutorial(file: StudyFile) -> HuntOptions | None:
    """Find the options of a tutorial that suits every game. Without them, the draw must come first."""
    if len(every := _all_options(file)) == 1:
        return every[0]
    plain = {replace(each, arrows=False, highlights=False) for each in every}
    return plain.pop() if len(plain) == 1 else None


def _never_taken(variants: Sequence[HuntOptions]) -> set[str]:
    """The measures of options that no variant has."""
    offered = {
        ("distance",): any(each.movement == "free" for each in variants),
        ("utterances", "spoken", "answer_seconds"): any(each.talk for each in variants),
        ("pointed", "pointers_refused"): any(each.arrows or each.highlights for each in variants),
    }
    return {id for ids, on in offered.items() if not on for id in ids}


def _world(entry: str | WorldText, index: int, folder: Path | None) -> tuple[str | WorldText, World]:
    """A world's file is written into the study, which then needs nothing else."""
    try:
        source = "the world"
        if isinstance(entry, str) and entry not in builtin_worlds():
            if folder is None or not ((folder / entry).exists() or Path(entry).suffix):
                raise UserError(
                    f"'{entry}' is neither a file nor a built-in world ({', '.join(evaluation_worlds())})"
                )
            source, entry = str(folder / entry), WorldText(text=read_text(folder / entry, 1_000_000))
        world = load_world(entry) if isinstance(entry, str) else worldfile.parse(entry.text, source)
        if world.name == TUTORIAL:
            raise UserError(
                f"the name '{TUTORIAL}' belongs to the practice world, in which no system is judged; "
                f"use {', '.join(evaluation_worlds())} or a world file with another name"
            )
        if plan(world, world.start) is None:
            raise UserError(f"{world.name} cannot be won: {why_unsolvable(world)}")
    except (UserError, OSError, ValueError) as error:
        raise FieldError(("worlds", index), str(error)) from None
    return entry, world
