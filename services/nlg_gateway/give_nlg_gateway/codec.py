"""Batches on the wire, in JSON or msgpack. Inside the platform every payload is JSON."""

from abc import ABC, abstractmethod
from typing import ClassVar

import msgspec
from msgspec import Raw

from give_schemas.patterns import in_words
from give_schemas.worker import MAX_BATCH_BYTES, Batch, FromWorker, ToWorker

_KNOWN = frozenset(kind.__struct_config__.tag for kind in FromWorker.__args__)


class ProtocolError(Exception):
    """A worker sent something that the protocol does not allow."""


class _Tagged(msgspec.Struct):
    type: str


class Codec(ABC):
    content_type: ClassVar[str]
    _batch: ClassVar[msgspec.json.Decoder[Batch[Raw]] | msgspec.msgpack.Decoder[Batch[Raw]]]
    _message: ClassVar[msgspec.json.Decoder[FromWorker] | msgspec.msgpack.Decoder[FromWorker]]
    _tagged: ClassVar[msgspec.json.Decoder[_Tagged] | msgspec.msgpack.Decoder[_Tagged]]

    def batch(self, data: bytes | str) -> Batch[Raw]:
        if len(data) > MAX_BATCH_BYTES:
            raise ProtocolError(f"a batch may have {MAX_BATCH_BYTES:,} bytes at most")
        try:
            return self._batch.decode(data.encode() if isinstance(data, str) else data)
        except (ValueError, RecursionError) as error:
            raise ProtocolError(f"not a batch in {self.content_type}: {in_words(error)}"[:300]) from None

    def message(self, raw: Raw) -> FromWorker | None:
        """Decode a message. Returns None for a type that only a later version knows."""
        try:
            try:
                return self._message.decode(raw)
            except msgspec.ValidationError:
                if self._tagged.decode(raw).type in _KNOWN:
                    raise
                return None
        except (ValueError, RecursionError) as error:
            raise ProtocolError(f"not a message of the worker protocol: {in_words(error)}"[:300]) from None

    @abstractmethod
    def encode(self, batch: Batch[ToWorker]) -> bytes: ...

    @abstractmethod
    def outward(self, payload: Raw) -> Raw:
        """A JSON payload, in this encoding."""

    @abstractmethod
    def inward(self, payload: Raw) -> str:
        """A worker's payload as JSON. One that has no such form becomes text that the rules refuse."""


class Json(Codec):
    content_type = "application/json"
    _batch = msgspec.json.Decoder(Batch[Raw])
    _message = msgspec.json.Decoder(FromWorker)
    _tagged = msgspec.json.Decoder(_Tagged)

    def encode(self, batch: Batch[ToWorker]) -> bytes:
        return msgspec.json.encode(batch)

    def outward(self, payload: Raw) -> Raw:
        return payload

    def inward(self, payload: Raw) -> str:
        try:
            return str(payload, "utf-8")
        except UnicodeDecodeError:
            return ""


class Msgpack(Codec):
    content_type = "application/msgpack"
    _batch = msgspec.msgpack.Decoder(Batch[Raw])
    _message = msgspec.msgpack.Decoder(FromWorker)
    _tagged = msgspec.msgpack.Decoder(_Tagged)

    def encode(self, batch: Batch[ToWorker]) -> bytes:
        return msgspec.msgpack.encode(batch)

    def outward(self, payload: Raw) -> Raw:
        return Raw(msgspec.msgpack.encode(msgspec.json.decode(payload)))

    def inward(self, payload: Raw) -> str:
        try:
            return msgspec.json.encode(msgspec.msgpack.decode(payload)).decode()
        except (ValueError, TypeError, RecursionError):
            return ""


JSON, MSGPACK = Json(), Msgpack()
