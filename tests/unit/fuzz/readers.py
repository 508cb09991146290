"""Each reader of users' files as a function of a path, with a file that it reads."""

import json
from collections.abc import Callable
from typing import NamedTuple

from give import UserError, testing
from give._llm.settings import read_prompt
from give_files.text import read_bytes
from give_studies.studyfile import read_study
from give_tasks.cowrite.stories import read_stories
from give_tasks.entailment import files as entailment
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import builtin_text, load_world
from give_tasks.rating.items import encode_items, read_items


class Reader(NamedTuple):
    file: str
    read: Callable
    sample: str


def world(path):
    found = load_world(path)
    return found, plan(found, found.start)


def items(path):
    return encode_items(read_items(read_bytes(path, 1 << 30), str(path)))


def pairs(path):
    found = entailment.read_any(read_bytes(path, 1 << 30), str(path))
    return found, entailment.write_pairs(found)


def run(path):
    checked = entailment.check_run(read_bytes(path, 1 << 30), "tag", None)
    if checked.faults:
        raise UserError(f"{path}: {checked.faults[0].message}")
    return entailment.write_run(checked.run)


def stories(path):
    return list(read_stories(path))


def json_lines(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


WORLD = builtin_text("tutorial").replace("world tutorial", "world cafe\nabout Zoë’s café")
STUDY = """\
id: chat
title: "Zoë’s café"
task: dialog
systems:
  - echo
  - name: model
    url: http://localhost:8080/v1
    protocol: openai
    llm: {model: tiny, temperature: 0.5, extra: {top_p: 0.9}}
dialog: {min_turns: 1, max_turns: 5}
before:
  - id: about
    title: About you
    items:
      - {id: drink, kind: single, text: "Tea?", choices: [Yes, No], expected: [Yes]}
recruitment:
  platform: prolific
  redirect: https://example.org/done?code={code}
  bonus: 1.5
assignment: {seed: 7, quota: 10}
"""
TURNS = [{"role": "user", "content": "Zoë’s café?"}, {"role": "assistant", "content": "Closed."}]
XML = """\
<?xml version="1.0"?>
<corpus>
<pair id="1" entailment="YES" task="IE"><t>Zoë’s café &amp; bar shut.</t><h>A bar shut.</h></pair>
<pair id="2" entailment="UNKNOWN"><t>It rained.</t><h>It was cold.</h></pair>
</corpus>
"""
READERS = {
    "world": Reader("a.world", world, WORLD),
    "world in the SDK": Reader("a.world", testing.load_world, WORLD),
    "study": Reader("study.yaml", read_study, STUDY),
    "items as CSV": Reader("items.csv", items, 'id,text,gold_q\n1,"Zoë’s\ncafé",\n2,Tea,3\n'),
    "items as JSON": Reader(
        "items.jsonl",
        items,
        json_lines({"id": 1, "dialog": TURNS}, {"alternatives": {"x": "A", "y": "B"}, "gold": {"q": [1]}}),
    ),
    "pairs as XML": Reader("pairs.xml", pairs, XML),
    "pairs as CSV": Reader("pairs.csv", pairs, "id,text,hypothesis,label\n1,Zoë’s café.,A café.,YES\n"),
    "pairs as TSV": Reader("pairs.tsv", pairs, "index\tsentence1\tsentence2\n1\tZoë’s café.\tA café.\n"),
    "pairs as JSON": Reader("pairs.jsonl", pairs, json_lines({"premise": "Zoë.", "h": "A.", "label": "NO"})),
    "key": Reader("key.txt", pairs, "1 YES\n2 NO\n3 UNKNOWN\n"),
    "run": Reader("run", run, "Justifications YES\n1 YES\n<just 1>\nIt says so.\n</just>\n"),
    "stories as CSV": Reader("stories.csv", stories, "storyid,sentence1,sentence2\na,Zoë’s up.,She ran.\n"),
    "stories as JSON": Reader(
        "stories.jsonl",
        stories,
        json_lines({"id": 1, "sentences": ["Zoë’s up.", "Go."]}, {"text": "A b. C d."}),
    ),
    "prompt": Reader("prompt.txt", read_prompt, "You are Zoë’s guide.\nBe brief.\n"),
}
