"""The submission format of the RTE-3 pilot: checked, read and written."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from give_schemas.entailment import DECISIONS, Decision, Fault, Response, Run
from give_tasks.entailment.files.pairs import MAX_FILE_BYTES, MAX_PAIRS

MAX_TAG_CHARS = 12
MAX_FAULTS = 10_000
"""Past this many, the rest of the file is not read."""

_SPACE = " \t\f\v"
_HEADER = re.compile(r"Justifications\s+(YES|NO)", re.ASCII)
_OPENING = re.compile(r"<just\s+([^\s<>]+)\s*>", re.ASCII)
_LIKE_OPENING = re.compile(r"<\s*just\s*([^\s<>]*)", re.IGNORECASE)
_CLOSING = "</just>"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_PUNCTUATION = str.maketrans("‘’“”–—−", "''\"\"---")
_LISTED = 20


class Checked(NamedTuple):
    run: Run | None
    """None if there is any fault."""
    faults: tuple[Fault, ...]


def tag_fault(tag: str) -> str | None:
    """What is wrong with a run tag, if anything."""
    if re.fullmatch(rf"[A-Za-z0-9]{{1,{MAX_TAG_CHARS}}}", tag):
        return None
    extension = ", with no extension" if "." in tag else ""
    return f"the run tag {tag[:60]!r} must be 1 to {MAX_TAG_CHARS} ASCII letters and digits{extension}"


def check_run(data: bytes, tag: str | None, ids: Sequence[str] | None) -> Checked:
    """Read a run and find all its faults. With no tag, none is checked. With no ids, its own are taken."""
    faults = [Fault(None, wrong)] if tag is not None and (wrong := tag_fault(tag)) else []
    if len(data) > MAX_FILE_BYTES:
        too_large = Fault(None, f"the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")
        return Checked(None, (*faults, too_large))
    reader = _Reader(ids)
    reader.read(_decode(data))
    faults += sorted(reader.faults, key=lambda fault: (fault.line is None, fault.line))
    return Checked(None if faults else reader.run(tag or ""), tuple(faults))


def write_run(run: Run) -> bytes:
    """A run file. Justifications are made ASCII, and a line that would close one gets a space after `<`."""
    lines = [f"Justifications {'YES' if run.justified else 'NO'}"]
    for id, response in run.responses.items():
        lines.append(f"{id} {response.decision}")
        if run.justified:
            body = _lines(_ascii(response.justification)) if response.justification else []
            safe = (line.replace("<", "< ") if line.strip(_SPACE) == _CLOSING else line for line in body)
            lines += [f"<just {id}>", *safe, _CLOSING]
    return "\n".join([*lines, ""]).encode("ascii")


def _ascii(text: str) -> str:
    """Accents are dropped, and what has no ASCII look-alike is escaped, as in `\\u20ac`."""
    parts = unicodedata.normalize("NFKD", text).translate(_PUNCTUATION)
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return bare.encode("ascii", "backslashreplace").decode()


def _decode(data: bytes) -> str:
    """Decode a run file for checking.

    `decode_text` would stop at the first fault, and refuse control codes that are ASCII.
    """
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", "replace")


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


class _Block(NamedTuple):
    id: str
    line: int
    body: list[str]


class _Reader:
    """Parses a run file and collects its faults.

    After a fault it takes the likeliest meaning, so that one slip is reported once.
    """

    def __init__(self, ids: Sequence[str] | None) -> None:
        self.faults: list[Fault] = []
        self._ids = dict.fromkeys(ids or ())
        self._any_ids = ids is None
        self._justified: bool | None = None
        self._answered: dict[str, int] = {}
        self._decisions: dict[str, Decision] = {}
        self._blocks: dict[str, _Block] = {}
        self._open: _Block | None = None
        self._doubts: list[tuple[_Block, int]] = []
        """Lines within a justification that look as if it was meant to have ended."""

    def read(self, text: str) -> None:
        lines = _lines(text)
        first = next((number for number, line in enumerate(lines, 1) if line.strip(_SPACE)), None)
        if first is None:
            return self._fault(
                1, "the file is empty; it must begin `Justifications YES` or `Justifications NO`"
            )
        for number, line in enumerate(lines, 1):
            if len(self.faults) >= MAX_FAULTS:
                return self._fault(number, f"after {MAX_FAULTS:,} faults, the rest is not checked")
            if self._any_ids and len(self._ids) > MAX_PAIRS:
                return self._fault(number - 1, f"a file may have {MAX_PAIRS:,} pairs at most")
            if odd := _NOT_ASCII.search(line):
                what = "a byte" if odd[0] == "\ufffd" else f"{odd[0]!r} (U+{ord(odd[0]):04X})"
                self._fault(number, f"{what} in column {odd.start() + 1} is not ASCII")
            bare = line.strip() if odd else line.strip(_SPACE)
            if self._open:
                self._within(self._open, number, line, bare)
            elif bare and not (number == first and self._header(number, bare)):
                self._outside(number, bare)
        return self._finish()

    def run(self, tag: str) -> Run:
        bodies = {id: "\n".join(block.body) for id, block in self._blocks.items()}
        responses = {id: Response(self._decisions[id], bodies.get(id)) for id in self._ids}
        return Run(tag, bool(self._justified), responses)

    def _fault(self, line: int | None, message: str) -> None:
        self.faults.append(Fault(line, message))

    def _meet(self, id: str) -> None:
        if self._any_ids and id:
            self._ids[id] = None

    def _header(self, number: int, line: str) -> bool:
        """Whether the line was meant as the header."""
        if not _HEADER.fullmatch(line):
            expected = "`Justifications YES` or `Justifications NO`"
            self._fault(number, f"the first line must be {expected}, not {line[:60]!r}")
        elif number > 1:
            self._fault(1, f"the first line is blank; the header, on line {number}, must come first")
        if meant := re.fullmatch(r"just\w*?\W*(yes|no)\W*", line[:200], re.IGNORECASE):
            self._justified = meant[1].upper() == "YES"
        if exact := _HEADER.fullmatch(line):
            self._justified = exact[1] == "YES"
        return not line.startswith("<") and re.split(r"[\s,;]", line, maxsplit=1)[0] not in self._ids

    def _outside(self, number: int, line: str) -> None:
        if line == _CLOSING:
            self._fault(number, f"{_CLOSING} closes nothing; a justification cannot hold it on a line alone")
        elif like := _LIKE_OPENING.match(line):
            if not _OPENING.fullmatch(line):
                self._fault(number, f"an opening tag is `<just ID>`, on its own line, not {line[:60]!r}")
            self._begin(_Block(like[1], number, []))
            if line.endswith(_CLOSING):
                self._open = None
        else:
            self._response(number, line)

    def _begin(self, block: _Block) -> None:
        self._open = block
        self._meet(block.id)
        if self._justified is False:
            self._fault(block.line, "there is a justification, but the header says `Justifications NO`")
        elif earlier := self._blocks.get(block.id):
            self._fault(block.line, f"pair {block.id} has a justification already, on line {earlier.line}")
        elif block.id in self._ids:
            self._blocks[block.id] = block
        elif block.id:
            self._fault(block.line, f"there is no pair {block.id[:70]!r} to justify")

    def _within(self, block: _Block, number: int, line: str, bare: str) -> None:
        if bare == _CLOSING:
            self._open = None
            return
        block.body.append(line)
        if _OPENING.fullmatch(bare) and not (self._doubts and self._doubts[-1][0] is block):
            self._doubts.append((block, number))

    def _response(self, number: int, line: str) -> None:
        id, *rest = words = re.findall(r"\S+", line, re.ASCII)
        if len(words) != 2:
            self._fault(number, f"expected a pair's id, white space and a judgement, not {line[:60]!r}")
            if (id := re.split(r"[\s,;:]", line, maxsplit=1)[0]) in self._ids:
                self._answered.setdefault(id, number)
            return
        self._meet(id)
        if id not in self._ids:
            self._fault(number, f"there is no pair {id[:70]!r}")
        elif self._answered.setdefault(id, number) != number:
            self._fault(number, f"pair {id} has a response already, on line {self._answered[id]}")
        if decision := next((each for each in DECISIONS if each == rest[0]), None):
            self._decisions[id] = decision
        else:
            self._fault(number, f"the judgement must be YES, NO or UNKNOWN, not {rest[0][:40]!r}")

    def _finish(self) -> None:
        if self._open:
            self._fault(self._open.line, f"the justification is never closed by {_CLOSING} on its own line")
        self._missing("response", [id for id in self._ids if id not in self._answered])
        if self._justified and (lacking := [id for id in self._ids if id not in self._blocks]):
            self._missing("justification", lacking)
            # An opening tag is lawful text in a justification, so it is blamed only now.
            for block, number in self._doubts:
                if block is not self._open:
                    cause = f"the justification runs past the opening tag on line {number}"
                    self._fault(block.line, f"{cause}; does it lack {_CLOSING} on its own line?")

    def _missing(self, what: str, ids: list[str]) -> None:
        for at in range(0, len(ids), _LISTED):
            some = ids[at : at + _LISTED]
            self._fault(None, f"there is no {what} for pair{'s' * (len(some) > 1)} {', '.join(some)}")
