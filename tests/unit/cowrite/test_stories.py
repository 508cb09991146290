import json
import tracemalloc

import pytest

from give_schemas.cowrite import Story
from give_schemas.errors import UserError
from give_tasks.cowrite.stories import SAMPLE, read_stories

STORIES = [
    Story("a", ("Zoë ran, fast.", "She fell.", "It hurt.", "She got up.", "She won!")),
    Story("b", ("Mr. Li cooked.", 'He said "eat."', "We ate.", "It was good.", "We left.")),
]
ROC = '''storyid,storytitle,sentence1,sentence2,sentence3,sentence4,sentence5
a,Race,"Zoë ran, fast.",She fell.,It hurt.,She got up.,She won!
b,,Mr. Li cooked.,"He said ""eat.""",We ate.,It was good.,We left.
'''
CLOZE = (
    "InputStoryid,InputSentence1,InputSentence2,InputSentence3,InputSentence4,"
    "RandomFifthSentenceQuiz1,RandomFifthSentenceQuiz2,AnswerRightEnding\n"
    'a,"Zoë ran, fast.",She fell.,It hurt.,She got up.,She won!,She flew.,1\n'
    'b,Mr. Li cooked.,"He said ""eat.""",We ate.,It was good.,We starved.,We left.,2\n'
)
HEADER, BODY = ROC.split("\n", 1)
OBJECTS = [{"id": story.id, "sentences": story.sentences} for story in STORIES]
LINES = "".join(json.dumps(each) + "\n" for each in OBJECTS)
FORMS = {
    "roc": ROC.encode(),
    "cloze": CLOZE.encode(),
    "bom and crlf": ROC.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": ROC.encode("utf-16"),
    "windows": ROC.encode("cp1252"),
    "semicolons": ("sep=;\n" + ROC.replace(",", ";").replace("; ", ", ")).encode(),
    "tabs": ROC.replace(",", "\t").replace("\t ", ", ").encode(),
    "header case": f"{HEADER.upper().replace('SENTENCE', ' Sentence ')}\n{BODY}".encode(),
    "blank rows": ("\n" + ROC.replace("\n", "\n\n,,,,,,\n")).encode(),
    "json lines": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "json": json.dumps(OBJECTS, indent=1).encode(),
    "texts": "\n".join(json.dumps({"ID": s.id, "Text": " ".join(s.sentences)}) for s in STORIES).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_stories(tmp_path, form):
    (path := tmp_path / "stories").write_bytes(FORMS[form])
    assert list(read_stories(path)) == STORIES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": the file is empty"),
        (HEADER, ": the file has no stories"),
        ("name,age\nAl,3", ", line 1: the header needs the columns `sentence1`"),
        (ROC + "\nc,,One.,Two.\n", ", line 5: sentence 3 is missing"),
        (ROC.replace("We ate.", "..."), ", line 3: sentence 3 has no words"),
        (ROC.replace("We ate.", "We, too, ate."), ", line 3: there are 9 cells, but 7 columns"),
        (ROC.replace("We ate.", '"We ate.'), ", line 3: a quotation mark is not closed"),
        (ROC.replace("We ate.", "a " * 101), ", line 3: sentence 3 has more than the limit of 100 words"),
        (ROC.replace("We ate.", "We\0"), ", line 3: this is not text"),
        (ROC.replace("We ate.", "We \udce2"), ", line 3: this is not readable text"),
        (CLOZE.replace(",2\n", ",3\n"), ", line 3: `AnswerRightEnding` must be 1 or 2, not '3'"),
        (CLOZE.replace("AnswerRight", "X"), ", line 2: `AnswerRightEnding` is missing"),
        (LINES * 2 + '{"id": \n', ", line 5, column 7: this is not JSON"),
        (LINES + '{"sentences": ["One."]}', ", line 3: a story needs 2 to 50 sentences, but this has 1"),
        (LINES + '{"sentences": ["One.", {}]}', ", line 3: sentence 2 is not text"),
        (LINES + '{"sentences": ["One.", "Two\\u0000"]}', ", line 3: sentence 2 is not text"),
        (LINES + '{"title": "One."}', ", line 3: a story needs `sentences`"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    (path := tmp_path / "stories").write_bytes(text.encode(errors="surrogateescape"))
    with pytest.raises(UserError) as raised:
        list(read_stories(path))
    assert str(raised.value).startswith(f"{path}{message}")


@pytest.mark.parametrize(
    ("header", "row"),
    [("sentence1,sentence2,notes\n", "A.,B.,%s\n"), ("", '{"sentences": ["A.", "B."], "notes": "%s"}\n')],
)
def test_a_large_file_is_never_held_whole(tmp_path, header, row):
    (path := tmp_path / "stories").write_text(header + row % ("x" * 10_000) * 1_200)
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_stories(path)) == 1_200
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()


def test_the_sample_has_twenty_stories_of_five_sentences():
    assert [len(story.sentences) for story in read_stories(SAMPLE)] == [5] * 20
