import json

import pytest

from give_schemas.entailment import Pair
from give_schemas.errors import UserError
from give_tasks.entailment.files import read_any, read_key, read_pairs, sample_pairs, with_key, write_pairs

TEXTS = [
    ('"Café open, it says.', "It is open."),
    ("Rain; wind & hail.", "It is dry."),
    ("A < B", "C is big."),
]
CLEAN = [("1", *TEXTS[0], "YES"), ("2", *TEXTS[1], "NO"), ("3", *TEXTS[2], "UNKNOWN")]


def xml(labels=("YES", "NO", "UNKNOWN"), attribute="entailment", prolog=""):
    pairs = [
        f'<pair id="{id}" {attribute}="{label}">\n<t>{text.replace("&", "&amp;").replace("<", "&lt;")}</t>\n'
        f"<h>{hypothesis}</h>\n</pair>\n"
        for id, label, (text, hypothesis) in zip("123", labels, TEXTS, strict=False)
    ]
    return f'<?xml version="1.0"?>\n{prolog}<entailment-corpus>\n{"".join(pairs)}</entailment-corpus>\n'


def table(header, mark, quoted):
    def cell(text):
        return '"' + text.replace('"', '""') + '"' if quoted else text

    return "\n".join([mark.join(header.split()), "", *(mark.join(map(cell, row)) for row in CLEAN), mark * 3])


def gold(text, ways=None):
    key = read_key(text.encode(), "key", ways)
    return key.ways, [pair.gold for pair in key.pairs], len(key.notices)


THREE = ["YES", "NO", "UNKNOWN"]
TWO = ["YES", "NOT_ENTAILED"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (xml(("TRUE", "FALSE"), "value"), (2, TWO, 0)),
        (xml(("YES", "NO")), (2, TWO, 1)),
        (xml(), (3, THREE, 0)),
        (xml(("ENTAILMENT", "CONTRADICTION", "UNKNOWN")), (3, THREE, 0)),
        (xml(("ENTAILMENT", "CONTRADICTION", "NONENTAILMENT")), (3, THREE, 1)),
        (xml(("ENTAILMENT", "NONENTAILMENT")), (2, TWO, 0)),
        (xml(("ENTAILMENT", "NO ENTAILMENT")), (2, TWO, 0)),
        ("index\tsentence1\tsentence2\tlabel\n0\ta\tb\tentailment\n1\ta\tc\tnot_entailment\n", (2, TWO, 0)),
        ("1 entailment\n2 contradiction\n3 neutral", (3, THREE, 0)),
        ("1 ENTAILMENT\n2 NO ENTAILMENT", (2, TWO, 0)),
        ("\ufeffID Label\r\n\r\n1\tyes\r\n 2   No \r\n3 UNKNOWN\r\n", (3, THREE, 0)),
        ("1;YES\n;\n2;NO\n3;UNKNOWN", (3, THREE, 0)),
        ("Pair ID;LABEL\n1;YES\n2;NO\n3;UNKNOWN", (3, THREE, 0)),
        ("Justifications NO\n1 IE YES\n2 QA NO\n3 QA UNKNOWN", (3, THREE, 0)),
    ],
)
def test_every_spelling_is_read_and_an_assumption_is_announced(text, expected):
    assert gold(text) == expected


def test_the_user_settles_what_no_means_but_cannot_overrule_the_file():
    assert gold("1 YES\n2 NO", 3) == (3, ["YES", "NO"], 0)
    assert gold("1 YES\n2 NO", 2) == (2, TWO, 0)
    with pytest.raises(UserError, match="line 2: the key was said to be 3-way, but it has FALSE"):
        gold("1 TRUE\n2 FALSE", 3)
    with pytest.raises(UserError, match="line 2: the key was said to be 2-way, but it has UNKNOWN"):
        gold("1 NO\n2 UNKNOWN", 2)


@pytest.mark.parametrize(
    "data",
    [
        xml().encode(),
        ("\ufeff\n" + xml()).replace("\n", "\r\n").encode(),
        xml().encode("utf-16"),
        xml().replace('"1.0"', '"1.0" encoding="ISO-8859-1"').encode("latin-1"),
        xml(prolog='<!DOCTYPE entailment-corpus SYSTEM "rte.dtd">\n').replace("é", "&eacute;").encode(),
        xml(attribute="ENTAILMENT").replace("t>", "T>").replace("is open", "<b>is</b>\n open").encode(),
        table("index sentence1 sentence2 label", "\t", quoted=False).encode(),
        table("ID Premise Hypothesis Label", "\t", quoted=True).encode(),
        table("ID TEXT HYPOTHESIS LABEL", ";", quoted=True).encode("utf-8-sig"),
        "\n".join(json.dumps({"premise": t, "hypothesis": h, "label": g}) for _, t, h, g in CLEAN).encode(),
    ],
    ids=range(10),
)
def test_a_file_reads_the_same_however_it_is_saved(data):
    assert [(p.id, p.text, p.hypothesis, p.gold) for p in read_pairs(data, "f").pairs] == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "f: there are no pairs"),
        ("1 YES\n\n1 NO", r"f, line 3: the id 1 is used already \(f, line 1\)"),
        ("1 YES\n2 MAYBE", "line 2: 'MAYBE' is no label"),
        ("1 0\n2 1", "line 1: '0' is no label.*different orders"),
        ("1 YES\n2", "line 2: expected `id label`"),
        ("1 UNKNOWN\n2 FALSE", "line 2: FALSE is a two-way label, but UNKNOWN"),
        ("é YES", "line 1: 'é' cannot be an id in a run file"),
        ("text\thypothesis\na\tb\tc", "line 2: there are 3 cells, but 2 columns"),
        ('{"text": "\\ud800", "hypothesis": "b"}', "line 1: this is not text"),
        ('text\thypothesis\n"a\nb"\tc\n"d\te', "line 4: a quotation mark is not closed"),
        (xml(("YES", "", "NO")), "line 7: the pair has no label"),
        (xml().replace(' id="2"', ""), "line 7: the pair has no id"),
        (xml().replace("<h>It is dry.</h>", ""), "line 7: pair 2 has no hypothesis"),
        (xml().replace("<h>It is dry.</h>", "<t>x</t>"), "line 9: the pair has a second <t>"),
        (xml().replace("</pair>", "", 1), "line 7: a pair begins inside another"),
        ("\n" + xml().replace("&amp;", "&"), "line 9, column 16: this is not XML.*&amp;"),
        (xml().replace("hail", "x" * 20_000), "line 7: a text may have 20,000 characters at most"),
    ],
    ids=range(17),
)
def test_a_bad_file_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(UserError, match=message):
        read_any(text.encode(), "f")


def test_no_external_entity_or_dtd_is_loaded(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    (dtd := tmp_path / "rte.dtd").write_text('<!ENTITY x "hidden">')
    for doctype, message in [
        (f'[<!ENTITY x SYSTEM "{secret.as_uri()}">]', "line 2: the DOCTYPE declares the entity 'x'"),
        (f'[<!ENTITY % p SYSTEM "{dtd.as_uri()}"> %p;]', "line 2: the DOCTYPE declares the entity 'p'"),
        (f'SYSTEM "{dtd.as_uri()}"', "line 9: the entity 'x' is unknown"),
    ]:
        text = xml(prolog=f"<!DOCTYPE entailment-corpus {doctype}>\n").replace("hail", "&x;")
        with pytest.raises(UserError, match=message):
            read_pairs(text.encode(), "f")


def test_written_pairs_lose_their_labels_and_a_key_restores_them():
    labelled = read_pairs(xml().encode(), "f")
    written = write_pairs(labelled)
    bare = read_pairs(written, "f")
    assert (bare.ways, bare.pairs[1]) == (None, Pair("2", *TEXTS[1]))
    assert with_key(bare, read_key(b"3 UNKNOWN\n1 YES\n2 NO", "key")) == labelled
    with pytest.raises(UserError, match="key: it lacks pair 2 and 1 more of f"):
        with_key(bare, read_key(b"1 YES", "key"))
    other = read_key(xml().replace("dry", "wet").encode(), "dev")
    assert with_key(bare, other).notices[0].startswith("1 of the hypotheses in dev differ")
    with pytest.raises(UserError, match="no labels"):
        read_key(written, "f")
    with pytest.raises(UserError, match="is it a key"):
        read_pairs(b"1 YES", "f")


def test_the_sample_has_every_label_task_and_length():
    pairs = sample_pairs().pairs
    assert {pair.gold for pair in pairs} == set(THREE)
    assert {pair.task for pair in pairs} == {"IE", "IR", "QA", "SUM"}
    assert {pair.length for pair in pairs} == {"short", "long"}
