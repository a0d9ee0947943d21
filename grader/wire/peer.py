"""One end of the channel between the grader and a worker. Each end can call the other's callables."""

import builtins
from collections.abc import Callable
from typing import Any

import msgspec

from grader.wire.calls import describe_error
from grader.wire.messages import AnyMessage, Invoke, Message, Reply
from grader.wire.values import WireError, decode, encode

HEADER_BYTES = 4
_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(AnyMessage).decode


def framed(data: bytes) -> bytes:
    return len(data).to_bytes(HEADER_BYTES, "big") + data


def parse_message(data: bytes) -> Message:
    try:
        return _unpack(data)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise WireError("malformed message") from error


def rebuilt(kind_name: str, text: str) -> Exception:
    """An exception like one that was raised at the other end."""
    kind = getattr(builtins, kind_name, None)
    ordinary = isinstance(kind, type) and issubclass(kind, Exception) and "Unicode" not in kind_name
    return kind(text) if kind and ordinary and "Group" not in kind_name else RuntimeError(text)


class Peer:
    def __init__(self) -> None:
        self.exported: list[Callable] = []

    def write(self, data: bytes) -> None:
        raise NotImplementedError

    def read_frame(self) -> bytes:
        raise NotImplementedError

    def serve(self, message: Message) -> Message | None:
        """The answer to `message`, or None if it is itself an answer."""
        if not isinstance(message, Invoke):
            return None
        try:
            arguments, keywords = decode(message.arguments, self.proxies(message.first_handle))
            return Reply(encode(self.exported[message.handle](*arguments, **keywords)))
        except Exception as error:
            return Reply(b"", describe_error(error))

    def send(self, message: Message) -> None:
        self.write(framed(_pack(message)))

    def next_answer(self) -> Message:
        while True:
            message = parse_message(self.read_frame())
            answer = self.serve(message)
            if answer is None:
                return message
            self.send(answer)

    def request(self, message: Message, callables: list[Callable]) -> Message:
        """Send `message`, lending the other end `callables` until it answers."""
        first_handle = len(self.exported)
        self.exported += callables
        try:
            self.send(message)
            return self.next_answer()
        finally:
            del self.exported[first_handle:]

    def proxies(self, first_handle: int) -> Callable[[int], Callable]:
        return lambda index: self._proxy(first_handle + index)

    def _proxy(self, handle: int) -> Callable:
        def callback(*arguments: object, **keywords: object) -> Any:
            callables: list[Callable] = []
            payload = encode((arguments, keywords), callables)
            reply = self.request(Invoke(handle, payload, len(self.exported)), callables)
            if not isinstance(reply, Reply):
                raise WireError("expected a reply")
            if reply.error is None:
                return decode(reply.value)
            raise rebuilt(reply.error.kind, reply.error.text)

        return callback
