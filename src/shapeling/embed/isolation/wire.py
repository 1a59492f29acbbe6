"""Plain data as bytes. Reading them can build nothing else, and takes no stack.

A value is a tag and its payload. The items of a list, dict or set follow later, in the order in
which the containers were met, and a container that is met again is a reference, which keeps cycles.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Set
from datetime import date, datetime, time, timedelta
from itertools import chain
from typing import IO, Any, Final, Protocol

from shapeling.objects.values import BigInt, undefined

from ..copying.buffers import Numbers
from ..copying.substitutes import Members

__stops__ = "in calls"

MAX_MESSAGE_SIZE: Final = 64 << 20
MAX_VALUES: Final = 2_000_000

_COUNT: Final = struct.Struct("<I")
_FLOAT: Final = struct.Struct("<d")
_CONSTANTS: Final = {b"N": None, b"T": True, b"F": False, b"U": undefined}
_CONTAINERS: Final[dict[bytes, Callable[[], Any]]] = {b"[": list, b"{": dict, b"<": set}
_TOO_LARGE: Final = f"more than {MAX_MESSAGE_SIZE >> 20} MiB or {MAX_VALUES:,} values"


class ProtocolError(Exception):
    """What arrived is not a message."""


class Callback(str):
    """Stands for a function of the parent's: its number, how many arguments it takes, its name."""


class Translator(Protocol):
    """Decides what is sent for values that are not plain data."""

    def candidates(self, value: object) -> Iterable[object]:
        """The first of these that can be sent is. It may raise to refuse the value."""

    def entries(self, mapping: dict[Any, Any]) -> dict[Any, Any]:
        """With keys that stay apart on the other side."""

    def members(self, members: Set[Any]) -> Set[Any]:
        """Likewise."""


def encode(value: object, translator: Translator) -> bytes:
    return _Encoder(translator).encode(value)


class _Encoder:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._data = bytearray()
        self._containers: list[Any] = []
        self._numbers: dict[int, int] = {}

    def encode(self, value: object) -> bytes:
        self._write(value)
        count = 0
        for items in self._containers:  # The list grows meanwhile.
            if isinstance(items, dict):
                items = [*chain.from_iterable(self._translator.entries(items).items())]
            elif isinstance(items, Set):
                items = self._translator.members(items)
            count += len(items)
            _check_size(count > MAX_VALUES)
            self._data += _COUNT.pack(len(items))
            for item in items:
                self._write(item)
        _check_size(len(self._data) > MAX_MESSAGE_SIZE)
        return _COUNT.pack(len(self._data)) + self._data

    def _write(self, value: object) -> None:
        if not self._write_plain(value):
            any(map(self._write_plain, self._translator.candidates(value)))

    def _write_plain(self, value: object) -> bool:
        """False if it is not plain data."""
        data = self._data
        if isinstance(value, str):
            tag = b"c" if isinstance(value, Callback) else b"s"
            self._write_bytes(tag, str.encode(value, "utf-8", "surrogatepass"))
        elif value is None or value is undefined:
            data += b"N" if value is None else b"U"
        elif isinstance(value, bool):
            data += b"T" if value else b"F"
        elif isinstance(value, int):
            self._write_integer(b"i", value)
        elif isinstance(value, float):
            data += b"f" + _FLOAT.pack(value)
        elif issubclass(type(value), dict | list | tuple | set | frozenset):  # Not a handle.
            self._write_container(value)
        elif isinstance(value, bytes | bytearray):
            self._write_bytes(b"b", bytes(value))
        elif isinstance(value, Numbers):
            self._write_bytes(b"t", value.kind.name.encode() + b" " + value.data)
        elif isinstance(value, BigInt) and isinstance(value.value, int):
            self._write_integer(b"n", value.value)
        elif isinstance(value, datetime) and value == value:
            # A naive one stays so, for the script's own zone.
            zone = getattr(value.tzinfo, "key", None) or ""
            self._write_bytes(b"d", f"{value.fold}{datetime.isoformat(value)} {zone}".encode())
        elif isinstance(value, date) and value == value:
            self._write_integer(b"D", value.toordinal())
        elif isinstance(value, time) and value.tzinfo is None:
            self._write_bytes(b"h", time.isoformat(value).encode())
        elif isinstance(value, timedelta):
            self._write_integer(b"u", timedelta.__floordiv__(value, timedelta.resolution))
        else:
            return False
        return True

    def _write_integer(self, tag: bytes, value: int) -> None:
        self._write_bytes(tag, value.to_bytes(value.bit_length() // 8 + 1, signed=True))

    def _write_bytes(self, tag: bytes, payload: bytes) -> None:
        _check_size(len(self._data) + len(payload) > MAX_MESSAGE_SIZE)
        self._data += tag + _COUNT.pack(len(payload))
        self._data += payload

    def _write_container(self, value: Any) -> None:
        if id(value) in self._numbers:
            self._data += b"r" + _COUNT.pack(self._numbers[id(value)])
            return
        self._numbers[id(value)] = len(self._containers)
        self._containers.append(value)
        is_sequence = isinstance(value, list | tuple)
        self._data += b"[" if is_sequence else b"{" if isinstance(value, dict) else b"<"


def _check_size(is_too_large: bool) -> None:
    if is_too_large:
        raise ValueError(f"cannot pass {_TOO_LARGE} to or from an IsolatedContext at once")


def receive(
    stream: IO[bytes],
    create_callback: Callable[[str], object] | None = None,
    poll: Callable[[], None] = lambda: None,
) -> Any:
    """Raises EOFError or ProtocolError. `poll` is called often, and may raise to give up.

    Only the child has a `create_callback`, and only it takes more than plain data.
    """
    (size,) = _COUNT.unpack(_read(stream, _COUNT.size))
    if size > MAX_MESSAGE_SIZE:
        raise ProtocolError(_TOO_LARGE)
    decoder = _Decoder(_read(stream, size), create_callback)
    try:
        return decoder.decode(poll)
    except (struct.error, LookupError, OverflowError, TypeError, ValueError) as error:
        raise ProtocolError("a malformed message") from error


def _read(stream: IO[bytes], size: int) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise EOFError
    return data


def _read_datetime(text: str, zone: str) -> datetime:
    moment = datetime.fromisoformat(text[1:]).replace(fold=int(text[0]))
    if not zone:
        return moment
    from shapeling.builtins.temporal.datetimes import in_zone

    return in_zone(moment, zone)


class _Decoder:
    def __init__(self, data: bytes, create_callback: Callable[[str], object] | None) -> None:
        self._data = data
        self._position = 0
        self._create_callback = create_callback
        self._containers: list[Any] = []

    def decode(self, poll: Callable[[], None]) -> Any:
        value = self._read()
        count = 0
        for container in self._containers:
            length = self._unpack(_COUNT)
            count += length
            if count > MAX_VALUES:
                raise ProtocolError(_TOO_LARGE)
            kind = type(container)
            for _ in range(length // 2 if kind is dict else length):
                poll()  # Keys can be chosen so that their hashes collide.
                item = self._read()
                if kind is dict:
                    container[item] = self._read()
                elif kind is set:
                    container.add(item)
                else:
                    container.append(item)
        if self._position != len(self._data):
            raise ValueError("the message has the wrong length")
        return value

    def _read(self) -> Any:
        tag = self._take(1)
        if tag == b"s":
            return self._payload().decode("utf-8", "surrogatepass")
        if tag == b"i":
            return int.from_bytes(self._payload(), signed=True)
        if tag == b"f":
            return self._unpack(_FLOAT)
        if tag in _CONTAINERS:
            # The members of the parent's sets may be tuples, which arrive as lists.
            is_for_script = tag == b"<" and self._create_callback is not None
            self._containers.append(Members() if is_for_script else _CONTAINERS[tag]())
            return self._containers[-1]
        if tag == b"r":
            return self._containers[self._unpack(_COUNT)]
        if tag == b"b":
            return self._payload()
        if tag == b"d":
            return _read_datetime(*self._payload().decode().split(" ", 1))
        if tag == b"D":
            return date.fromordinal(int.from_bytes(self._payload(), signed=True))
        if tag == b"h":
            return time.fromisoformat(self._payload().decode())
        if tag == b"u":
            return int.from_bytes(self._payload(), signed=True) * timedelta.resolution
        if tag == b"n":
            return BigInt(int.from_bytes(self._payload(), signed=True))
        if tag == b"c" and self._create_callback is not None:
            return self._create_callback(self._payload().decode("utf-8", "surrogatepass"))
        if tag == b"t" and self._create_callback is not None:
            name, _, data = self._payload().partition(b" ")
            return Numbers(name.decode(), data)
        return _CONSTANTS[tag]

    def _take(self, size: int) -> bytes:
        self._position += size
        return self._data[self._position - size : self._position]

    def _unpack(self, form: struct.Struct) -> Any:
        return form.unpack(self._take(form.size))[0]

    def _payload(self) -> bytes:
        return self._take(self._unpack(_COUNT))
