"""Only a task's own folders name it. import-linter holds the imports; this holds the strings."""

import ast
import re

import pytest

from tests.support.wheel import ROOT

TASKS = sorted(path.parent.name for path in ROOT.glob("libs/give_tasks/*/spec.py"))
GENERIC = [
    path
    for pattern in ("services/*/give_*/**/*.py", "libs/give_*/**/*.py", "sdk/give*/**/*.py")
    for path in ROOT.glob(pattern)
    if not {"give_tasks", "give_agents", "migrations"} & set(path.parts)
]
PAGES = [
    path
    for path in ROOT.glob("web/src/**/*.ts*")
    if path.relative_to(ROOT).parts[2] != "tasks"
    and "generated" not in path.parts
    and ".test." not in path.name
]
RELEASED = {
    f"sdk/give/{name}.py"
    for name in ("__init__", "dialport", "geometry", "judges", "llm", "players", "testing")
}
"""These only offer the built-in tasks' classes under their released import paths."""
MEASURES = ("libs/give_analysis/", "libs/give_studies/questions.py", "sdk/give_core/measures.py")
"""Here `rating` is the released name of the group of measures that come from questionnaires."""


def named_in_python(source):
    """The tasks that are a whole string, or a part of a module's path in one."""
    strings = [n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Constant)]
    pattern = rf"(?:give_\w+\.)?({'|'.join(TASKS)})(?:[.:][\w.:]+)?"
    return {found[1] for s in strings if isinstance(s, str) and (found := re.fullmatch(pattern, s))}


def named_in_typescript(source):
    return set(re.findall(rf"""["'`/]({"|".join(TASKS)})["'`/]""", source))


def test_the_six_tasks_each_have_a_home():
    assert TASKS == ["cowrite", "dialog", "entailment", "hunt", "language", "rating"]


@pytest.mark.parametrize(("paths", "named"), [(GENERIC, named_in_python), (PAGES, named_in_typescript)])
def test_no_service_library_or_shared_page_names_a_task(paths, named):
    assert len(paths) > 100
    found = {str(path.relative_to(ROOT)): named(path.read_text()) for path in paths}
    found = {
        path: names - {"rating"} if path.startswith(MEASURES) else names for path, names in found.items()
    }
    found["web/src/console/editor/Language.tsx"] = found.get("web/src/console/editor/Language.tsx", set()) - {
        "language"  # The study's setting, not the task.
    }
    assert {path: names for path, names in found.items() if names and path not in RELEASED} == {}


def test_a_named_task_is_noticed():
    assert named_in_python('if task == "hunt": load("give_tasks.dialog.rules:Dialog")') == {"hunt", "dialog"}
    assert named_in_typescript('import "../tasks/hunt/Game"; task === "rating"') == {"hunt", "rating"}
