"""Finds the settings that can have no effect in a study.

A setting at its default is never one of them, since a saved study has every setting written out.
"""

from collections.abc import Iterator
from functools import reduce

from give_schemas.study import Givers, Study, StudyFile
from give_studies.casts import Mistake


def unused_settings(study: Study) -> Iterator[Mistake]:
    usual = StudyFile(id="usual", title="Usual", givers=Givers())
    for setting, reason in _without_effect(study):
        trail = tuple(setting.split("."))
        if reduce(getattr, trail, study.file) != reduce(getattr, trail, usual):
            yield trail, f"this has no effect, as {reason}"


def _without_effect(study: Study) -> Iterator[tuple[str, str]]:
    """List the settings that nothing in this study reads, each with the reason."""
    file = study.file
    if not study.tutorial:
        yield "limits.tutorial_seconds", "the study has no tutorial"
    if any(all(level.episode_seconds for level in factor.all_levels) for factor in file.design.factors):
        yield "limits.episode_seconds", "every level of a factor sets its own"
    if not file.assignment.quota:
        yield "assignment.quota_counts", "the study has no `quota`"
    if not file.program_names:
        yield "assignment.pin_versions", "the study has no system with versions"
    if not file.system_names:
        yield "assignment.when_unavailable", "the study has no systems"
    forms = (*study.before, *study.between, *study.after)
    if not any(item.expected for form in forms if not form.quiz for item in form.items):
        yield "quality.max_failed_checks", "no question is an attention check. Give one `expected` answers"
        if "failed_attention" in file.analysis.exclude:
            yield "analysis.exclude", "no question is an attention check, so none can be failed"
    if file.recruitment.platform == "open":
        for name in ("id_parameter", "parameters"):
            yield f"recruitment.{name}", "an open link keeps no parameters. Use `platform: custom`"
    if file.givers and not file.givers.recruitment:
        for name in ("games_each", "waiting_seconds"):
            yield f"givers.{name}", "it is for recruited givers, and `givers` has no `recruitment`"
