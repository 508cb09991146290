import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from give_schemas.entailment import Response, Run
from give_tasks.entailment.files import check_run, tag_fault, write_run
from give_tasks.entailment.files.runfile import MAX_FAULTS

IDS = ["1", "2"]
PLAIN = "Justifications NO\n1 YES\n2 NO\n"
JUSTIFIED = "Justifications YES\n1 YES\n<just 1>\nbecause\n</just>\n2 NO\n<just 2>\n</just>\n"


def faults(text):
    run, found = check_run(text.encode(errors="surrogateescape"), "Tag1", IDS)
    assert (run is None) == bool(found)
    return [fault.describe("f") for fault in found]


def test_order_and_outer_white_space_are_free_and_a_justification_is_kept_as_it_is():
    body = "  two\t spaces \n\n1 NO\n<just 1>\nsee </just>\n\x07"
    text = f"\ufeffJustifications \t YES \n<just  2 >\n{body}\n </just>\t\n"
    text += "\n  2\tUNKNOWN \n<just 1>\n</just>\n1 YES"
    run, _ = check_run(text.replace("\n", "\r\n").encode(), "Tag1", IDS)
    assert run == Run("Tag1", True, {"1": Response("YES", ""), "2": Response("UNKNOWN", body)})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "line 1: the file is empty"),
        ("1 YES\n2 NO", "line 1: the first line must be"),
        ("\n" + PLAIN, "line 1: the first line is blank"),
        (PLAIN.replace("Justifications NO", "justifications no"), "line 1: the first line must be"),
        (PLAIN.replace("s NO", "sNO"), "line 1: the first line must be"),
        (PLAIN.replace("YES", "yes"), "line 2: the judgement must be YES, NO or UNKNOWN, not 'yes'"),
        (PLAIN.replace("1 YES", "1;YES"), "line 2: expected a pair's id, white space and a judgement"),
        (PLAIN.replace("1 YES", "1 YES 0.9"), "line 2: expected a pair's id"),
        (PLAIN + "1 YES", "line 4: pair 1 has a response already, on line 2"),
        (PLAIN + "3 YES", "line 4: there is no pair '3'"),
        (PLAIN.replace("2 NO\n", ""), "f: there is no response for pair 2"),
        (PLAIN + "<just 1>\n</just>", "line 4: there is a justification, but the header says"),
        (JUSTIFIED.replace("<just 2>\n</just>\n", ""), "f: there is no justification for pair 2"),
        (JUSTIFIED + "<just 1>\n</just>", "line 9: pair 1 has a justification already, on line 3"),
        (JUSTIFIED + "<just 7>\n</just>", "line 9: there is no pair '7' to justify"),
        (JUSTIFIED + "</just>", "line 9: </just> closes nothing"),
        (JUSTIFIED.removesuffix("</just>\n"), "line 7: the justification is never closed"),
        (JUSTIFIED.replace("<just 1>", "<just1>"), "line 3: an opening tag is"),
        (JUSTIFIED.replace("<just 2>\n", "<just 2> why "), "line 7: an opening tag is"),
        (JUSTIFIED.replace("because", "café"), "line 4: 'é' (U+00E9) in column 4 is not ASCII"),
        (JUSTIFIED.replace("because", "caf\udce9"), "line 4: a byte in column 4 is not ASCII"),
    ],
    ids=range(21),
)
def test_one_slip_is_one_fault(text, expected):
    (found,) = faults(text)
    assert expected in found


def test_all_faults_are_reported_in_the_order_of_their_lines():
    found = faults("Justifications YES\n1 MAYBE\n9 NO\n<just 1>\nwhy </just>\n2 NO\n<just 2>\n</just>")
    assert [fault.partition(":")[0] for fault in found] == ["f, line 2", "f, line 3", "f, line 4", "f", "f"]
    assert "runs past the opening tag on line 7" in found[2]


def test_the_number_of_faults_is_bounded():
    found = faults(PLAIN + "x\n" * (MAX_FAULTS + 50))
    assert len(found) == MAX_FAULTS + 1
    assert "the rest is not checked" in found[-1]


def test_a_tag_is_up_to_twelve_ascii_letters_and_digits():
    assert tag_fault("Group1Run123") is None
    assert all(map(tag_fault, ["", "Group1Run1234", "run.txt", "my_run", "café", "run\n"]))
    assert check_run(PLAIN.encode(), "a b", IDS).run is None


def test_writing_makes_a_justification_lawful():
    written = write_run(Run("t", True, {"1": Response("NO", "“Café” €\r\n </just>"), "2": Response("YES")}))
    assert check_run(written, "t", IDS).run.responses == {
        "1": Response("NO", '"Cafe" \\u20ac\n < /just>'),
        "2": Response("YES", ""),
    }


@settings(max_examples=40, deadline=None)
@given(
    st.lists(st.sampled_from(["</just>", "＜/just＞", "<just 2>", "\n", "\r", "\f", "\x1c", " ", "é", "a"]))
)
def test_whatever_is_written_passes_the_check_and_writes_the_same_again(pieces):
    written = write_run(Run("t", True, {"1": Response("NO", "".join(pieces)), "2": Response("YES", "b")}))
    assert write_run(check_run(written, "t", IDS).run) == written
