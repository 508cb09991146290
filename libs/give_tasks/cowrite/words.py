"""What a word is, and when two are the same."""

import re
import unicodedata

_MARKS = "".join(chr(code) for code in range(0x300, 0x1E00) if unicodedata.category(chr(code))[0] == "M")
_RUN = rf"[^\W_]+(?:[{_MARKS}]+[^\W_]*)*"
_WORD = re.compile(rf"{_RUN}(?:(?:['’`&/.-]|(?<=\d)[,:](?=\d)){_RUN})*")
_APOSTROPHES = str.maketrans("’`", "''")
_ENDING = re.compile(r"([.!?…])[^\w.!?…]*\Z")


def split_words(text: str) -> list[str]:
    """The words of a text, one for each slot, without the punctuation round them.

    `wasn't`, `well-known`, `3.50`, `1,000` and `5:30` are one word each.
    """
    return _WORD.findall(unicodedata.normalize("NFC", text))


def plain_words(text: str) -> list[str]:
    """The words as they are compared: in lower case, and with straight apostrophes."""
    return [plain(word) for word in split_words(text)]


def plain(word: str) -> str:
    return word.lower().translate(_APOSTROPHES)


def ending(sentence: str) -> str:
    found = _ENDING.search(sentence)
    return found[1] if found else ""
