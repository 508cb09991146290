"""The templates and questionnaires that come with the platform and with the installed tasks."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from give_files.yamlfile import Document
from give_runtime.logs import warn_rarely
from give_schemas.questionnaire import Questionnaire
from give_schemas.study import StudyFile
from give_studies.design import Design, designs, yaml_files

T = TypeVar("T")


class Template(NamedTuple):
    text: str
    file: StudyFile

    @property
    def description(self) -> str:
        """The comment in its first line."""
        first = self.text.partition("\n")[0]
        return first.lstrip("# ") if first.startswith("#") else ""


@cache
def _parsed(text: str, name: str, kind: Any) -> Any:
    return Document(text, f"{name}.yaml", kind).value


def _gather(files: Callable[[Design], Mapping[str, str]], kind: type[T]) -> dict[str, tuple[str, T]]:
    """Read every task's files. A task whose files are broken is logged and left out.

    The platform's own tasks keep their names. Another task's file of such a name becomes `TASK-NAME`.
    """
    found: dict[str, tuple[str, T]] = {}
    for task, design in designs().items():
        try:
            own = {name: (text, _parsed(text, name, cast(Any, kind))) for name, text in files(design).items()}
        except Exception as error:
            warn_rarely("a task has a file that cannot be read", task=task, error=str(error))
        else:
            found |= {f"{task}-{name}" if name in found else name: each for name, each in own.items()}
    return found


def builtin_questionnaires() -> dict[str, Questionnaire]:
    """Collect the questionnaires that a study of any task can name."""
    found = {name: form for name, (_, form) in _gather(lambda d: d.questionnaires(), Questionnaire).items()}
    for name, text in yaml_files(Path(__file__).with_name("questionnaires")).items():
        found[name] = _parsed(text, name, Questionnaire)
    return dict(sorted(found.items()))


def template_files() -> dict[str, Template]:
    """Collect the studies to start from, each of which runs as it is."""
    return {
        name: Template(*each) for name, each in sorted(_gather(lambda d: d.templates(), StudyFile).items())
    }


def templates() -> dict[str, StudyFile]:
    return {name: template.file for name, template in template_files().items()}
