"""Seeded values for a schema, some of whose parts are hostile, and their bytes in JSON and msgpack."""

import msgspec
from msgspec import Raw, inspect

TEXTS = [
    *("", " ", "\0", "a\0b", "\x1b[2J\x07", "\r\nSet-Cookie: a=b", "\u202e", "\ufeff", "İß𝔘😀", "٣", "²"),
    *("<script>alert(1)</script>", "=1+1", "' OR 1=1 --", "%s{0}%", "../..", "-1", "NaN", "é" * 300),
    *("9" * 5_000, "x " * 1_200),
]
NUMBERS = [0, -1, 0.5, -0.0, 5e-324, 1e308, -1e308, 2**31, 2**53, 2**63 - 1, -(2**63), 2**64 - 1]


class Unspellable:
    """What no encoder writes."""

    def __init__(self, as_json, as_msgpack):
        self.json, self.msgpack = as_json, as_msgpack

    def __repr__(self):
        return f"<{self.json[:20]!r}>"


HUGE = [Unspellable(b"1" + b"0" * digits, b"\xcf" + b"\xff" * 8) for digits in (20, 400, 5_000)]
UNSPELLABLE = [
    *HUGE,
    Unspellable(b"NaN", b"\xcb\x7f\xf8" + bytes(6)),
    Unspellable(b"Infinity", b"\xcb\x7f\xf0" + bytes(6)),
    Unspellable(b"-1e999", b"\xcb\xff\xf0" + bytes(6)),
    Unspellable(b'"\\ud800"', b"\xa3\xed\xa0\x80"),
    Unspellable(b'"\xff"', b"\xc4\x01\xff"),
    Unspellable(b'{"\\u0000":1}', b"\x81\x91\x01\x01"),
    Unspellable(b"[1,]", b"\xdd\xff\xff\xff\xff"),
    Unspellable(b"01", b"\xc7\x0c\xff" + bytes(4) + b"\x7f" + b"\xff" * 7),  # A time beyond all calendars.
    Unspellable(b"{1:1}", b"\xd4\x05\x00"),
    *(Unspellable(b"[" * n + b"]" * n, b"\x91" * n + b"\xc0") for n in (40, 600, 5_000)),
]
ANYTHING = [*TEXTS, *NUMBERS, *UNSPELLABLE, None, True, [], {}, [[]], {"type": "x"}]


def value_for(kind, random, known=None, hostility=0.15):
    """`known` has likely values by field name, so that most of a message gets past the first check."""
    known = known or {}

    def make(info, name=""):
        if random.random() < hostility:
            fitting = {inspect.StrType: TEXTS, inspect.IntType: NUMBERS + HUGE, inspect.FloatType: NUMBERS}
            return random.choice(fitting.get(type(info), ANYTHING) if random.random() < 0.7 else ANYTHING)
        if name in known:
            return known[name]() if callable(known[name]) else random.choice(known[name])
        match info:
            case inspect.Metadata():
                return make(info.type)
            case inspect.UnionType():
                return make(random.choice(info.types))
            case inspect.StructType():
                fields = [each for each in info.fields if each.required or random.random() < 0.6]
                tag = {info.tag_field: info.tag} if info.tag else {}
                return tag | {each.encode_name: make(each.type, each.name) for each in fields}
            case inspect.LiteralType():
                return random.choice(info.values)
            case inspect.DictType():
                return {
                    random.choice(["q", *TEXTS[:6]]): make(info.value_type)
                    for _ in range(random.randrange(3))
                }
            case inspect.TupleType():
                return [make(each) for each in info.item_types]
            case inspect.CollectionType():
                return [make(info.item_type) for _ in range(random.randrange(3))]
            case inspect.StrType():
                return random.choice(["a", "word", "Two words."])
            case inspect.IntType() | inspect.FloatType():
                return random.randrange(1, 4)
            case inspect.BoolType():
                return random.random() < 0.5
            case inspect.NoneType():
                return None
        return random.choice(ANYTHING)

    return make(kind if isinstance(kind, inspect.Type) else inspect.type_info(kind))


def as_json(value):
    return msgspec.json.encode(value, enc_hook=lambda odd: Raw(odd.json))


def as_msgpack(value):
    return msgspec.msgpack.encode(value, enc_hook=lambda odd: Raw(odd.msgpack))


def damaged(data, random):
    """One time in eight: cut short, or with a byte changed."""
    at = random.randrange(len(data))
    changed = data[:at] + bytes([random.randrange(256)]) + data[at + 1 :]
    return random.choice([data[:at], changed, *[data] * 14])
