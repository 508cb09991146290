"""The short cut for WebSocket frames must agree with the library, whatever arrives and however it is cut."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side

from give_runtime.http.wsframes import Sorter, text_frame

SIZES = st.sampled_from([0, 1, 2, 125, 126, 127, 300, 65_535, 65_536])
PAYLOADS = st.builds(lambda size, fill: (fill * size)[:size], SIZES, st.binary(min_size=1, max_size=5))
MESSAGES = st.one_of(
    st.builds(lambda data: [Frame(Opcode.TEXT, data)], PAYLOADS),
    st.builds(lambda data: [Frame(Opcode.BINARY, data)], PAYLOADS),
    st.just([Frame(Opcode.PONG, b"1234")]),
    st.builds(lambda data: [Frame(Opcode.TEXT, data, fin=False), Frame(Opcode.CONT, data)], PAYLOADS),
)


def read(chunks, masked, takes=None):
    """The frames that the library finds, and whether it fails. `takes` puts the short cut before it."""
    library, frames = Protocol(Side.SERVER if masked else Side.CLIENT, max_size=None), []

    def other(data):
        library.receive_data(data)
        frames.extend((each.opcode, bytes(each.data), each.fin) for each in library.events_received())

    def text(payload):
        if taken := library.close_rcvd is library.parser_exc is None and takes():
            frames.append((Opcode.TEXT, payload, True))
        return taken

    feed = Sorter(text, other, masked=masked).feed if takes else other
    for chunk in chunks:
        feed(chunk)
    return frames, library.parser_exc is not None


@given(st.lists(MESSAGES | st.binary(max_size=8), max_size=6), st.booleans(), st.data())
def test_the_short_cut_finds_what_the_library_finds(messages, masked, data):
    stream = b"".join(
        each if isinstance(each, bytes) else b"".join(frame.serialize(mask=masked) for frame in each)
        for each in messages
    )
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)), max_size=3)))
    chunks = [stream[start:end] for start, end in pairwise([0, *cuts, len(stream)])]
    assert read(chunks, masked, lambda: data.draw(st.booleans())) == read([stream], masked)


@pytest.mark.parametrize("mask", [b"", b"abcd"])
@given(PAYLOADS)
def test_the_library_reads_what_the_short_cut_writes(mask, payload):
    assert read([text_frame(payload, mask)], bool(mask)) == ([(Opcode.TEXT, payload, True)], False)


def test_common_frames_keep_to_the_short_cut_after_a_pong():
    texts, others, pong = [], [], Frame(Opcode.PONG, b"1234").serialize(mask=True)
    sorter = Sorter(lambda payload: not texts.append(payload), others.append, masked=True)
    sorter.feed(text_frame(b"a", b"mask") + pong)
    sorter.feed(text_frame(b"b" * 500, b"mask"))
    assert (texts, others) == ([b"a", b"b" * 500], [pong])
