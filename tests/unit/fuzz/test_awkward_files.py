"""Files that could take minutes to read, or be read as something that they do not say."""

import json
from random import Random

import pytest

from give import UserError
from give_files.yamlfile import dump
from give_studies.studyfile import parse_study
from give_tasks.entailment.files import pairs, runfile
from give_tasks.hunt import planner, worldfile
from give_tasks.rating.items import read_items
from tests.unit.fuzz.readers import READERS, STUDY

HEAD = "id: a\ntitle: A\n"
LAUGHS = ", ".join(f"k{n}: &k{n} [{f'*k{n - 1}, ' * 9}]" for n in range(1, 12))
CASES = {
    "a long text, aliased": ("study", f"{HEAD}consent: &a {'x' * 9_000}\nworlds: [{'*a,' * 999}]", "in all"),
    "aliases of aliases": ("study", STUDY.replace("top_p: 0.9", f"k0: &k0 a, {LAUGHS}"), "20,000 values"),
    "an alias of itself": ("study", f"{HEAD}worlds: &a [*a]", "nested 20 deep"),
    "deep YAML": ("study", f"{HEAD}worlds:\n{'- ' * 5_000}", "nested too deeply"),
    "an escaped NUL": ("study", 'id: a\ntitle: "A\\0"', "line 2: `title`: .* control code"),
    "curly quotes": ("study", f"{HEAD}recruitment:\n  codes: {{completed: “C1”}}", "line 4: .* curly"),
    "curly quotes round a comma": ("study", f"{HEAD}recruitment: {{parameters: [“a, b”]}}", "curly"),
    "a point for thousands": ("study", STUDY.replace("quota: 10", "quota: 1.000"), "a whole number"),
    "an endless number": ("study", STUDY.replace("0.9", "1e999"), "`top_p`: number out of range"),
    "not a number": ("study", STUDY.replace("1.5", "NaN"), "`bonus`: expected a number"),
    "a bare question": ("study", STUDY.replace('"Tea?"', "Tea?"), "question mark in quotes"),
    "deep JSON": ("items as JSON", "[" * 100_000, "nested too deeply"),
    "a wide table": ("items as CSV", "text" + "," * 100_000 + "\nx" * 5_000, "1,000 columns"),
    "a wide TSV": ("pairs as TSV", "t\th" + "\t" * 100_000 + "\na\tb" * 5_000, "1,000 columns"),
    "an endless turn": ("items as JSON", json.dumps({"dialog": "User: a" + "\nb" * 99_000}), "40,000"),
    "a key twice": (
        "items as JSON",
        '{"a": ["x"], "b": ["y"], "c": ["z"], "a": ["w"]}',
        "'a' is there twice",
    ),
    "two spellings in an item": (
        "items as JSON",
        '{"text": "a", "Text": "b"}',
        "two fields are named 'text'",
    ),
    "two spellings in a pair": ("pairs as JSON", '{"t": "a", "h": "b", "H": "c"}', "two fields are named"),
    "two spellings in a story": ("stories as JSON", '{"text": "A. B.", "TEXT": "C. D."}', "two fields"),
    "a column twice": ("pairs as TSV", "text\thypothesis\ttext\na\tb\tc", "two columns are named 'text'"),
    "entities": ("pairs as XML", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities are not read"),
}


@pytest.mark.parametrize(("name", "text", "cause"), CASES.values(), ids=CASES)
def test_an_awkward_file_is_refused_with_the_cause(name, text, cause, tmp_path):
    (path := tmp_path / READERS[name].file).write_bytes(text.encode())
    with pytest.raises(UserError, match=cause):
        READERS[name].read(path)


def test_reading_stops_at_the_limit_and_never_meets_a_later_fault(monkeypatch):
    monkeypatch.setattr("give_files.yamlfile.MAX_VALUES", 50)
    with pytest.raises(UserError, match="a file may hold"):
        parse_study(f"{HEAD}worlds:\n" + "- a\n" * 200 + "\t}")
    monkeypatch.setattr("give_tasks.rating.items.files.MAX_ROWS", 2)
    with pytest.raises(UserError, match="row 4: a file may have 2 rows"):
        read_items(b"id,speaker,text\n" + b"1,User,Hi\n" * 3 + b'"', "turns.csv")
    monkeypatch.setattr(pairs, "MAX_PAIRS", 2)
    with pytest.raises(UserError, match="line 3: a file may have 2 pairs"):
        pairs.read_any(b"1 YES\n2 NO\n3 NO\nnonsense", "key")
    monkeypatch.setattr(runfile, "MAX_PAIRS", 2)
    faults = runfile.check_run(b"Justifications NO\n1 NO\n2 NO\n3 NO\nnonsense", None, None).faults
    assert [(fault.line, fault.message) for fault in faults] == [(4, "a file may have 2 pairs at most")]


def test_a_databases_own_id_gives_way_to_the_items():
    assert read_items(b'{"id": "mine", "_id": "5f0c", "text": "a"}', "items.json")[0].id == "mine"


def test_a_models_extra_fields_keep_their_types_when_read_and_when_written():
    extra = {"p": 1e-07, "n": 3, "off": None, "on": True, "stop": ["1e5", "tRue", "“a”", 2], "in": {"k": -1}}
    study = parse_study(STUDY.replace("{top_p: 0.9}", json.dumps(extra)))
    assert json.dumps(study.systems[1].llm.extra) == json.dumps(extra)
    assert parse_study(dump(study)) == study


def test_any_title_is_written_so_that_it_reads_back():
    random = Random(0)
    for _ in range(100):
        title = "".join(random.choices("“”„‘’'\" \n#:-1e.~a", k=random.randint(1, 4)))
        assert parse_study(dump({"id": "a", "title": title})).title == title


def test_a_world_with_a_billion_states_is_refused_at_the_real_limit():
    lines = [
        "world w",
        "start 0,0 north",
        "safe 31,0 east",
        "code b99",
        "button b99 red 0,0 west: move picture",
    ]
    lines += ["1 | " + "b" * 30 + "..", "0 | " + "a" * 31 + "c"]
    for n in range(30):
        lines += [f"door d{n} {n},0 north closed", f"button b{n} red {n},0 south: toggle d{n}"]
    world = worldfile.parse("\n".join(lines))
    with pytest.raises(planner.TooComplexError, match="have fewer buttons"):
        planner.plan(world, world.start)
