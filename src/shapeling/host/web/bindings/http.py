"""One request and its response, by urllib3. Redirects are the caller's, so each hop is checked."""

from __future__ import annotations

import _socket
import errno
import socket
import ssl
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.client import HTTPException
from typing import TYPE_CHECKING, Final

from urllib3 import HTTPHeaderDict
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import SKIP_HEADER

from shapeling.limits.cpython import threads
from shapeling.limits.stops import stops

from ...bindings import Binding
from ...errors import CodedError
from ...permissions import Permissions
from ...workers import Lane, Work, end_if_abandoned, when_abandoned

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse

    from shapeling.runtime.realm import Realm

__stops__ = "in calls"

MAX_CONNECTIONS: Final = 256  # Of one context.
# In seconds, as in Node.
_CONNECT_TIMEOUT: Final = 10
_SILENCE_TIMEOUT: Final = 300
_CHUNK_SIZE: Final = 1 << 16
# These are the connection's to say, and not a script's. So a granted host fronts for no other.
_CONNECTION_HEADERS: Final = (
    "connection content-length expect host keep-alive transfer-encoding upgrade"
)

binding = Binding()
binding.constant("CONNECTION_HEADERS", _CONNECTION_HEADERS.split())
binding.constant("RETRY_DELAY", 50)  # In milliseconds, while all connections are in use.


class _Line:
    """A connection, which any thread may cut. It does not keep its exchange alive."""

    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.response: BaseHTTPResponse | None = None
        self.lane = Lane()
        self._fork_count = threads.fork_count
        self._twin: _socket.socket | None = None  # Of its socket, untouched by gevent and by TLS.

    def connect(self) -> None:
        self.connection.connect()
        self._twin = _socket.socket(fileno=_socket.dup(self.connection.sock.fileno()))
        self.connection.timeout = _SILENCE_TIMEOUT

    @stops("never")
    def cut(self) -> None:
        # After a fork it is the parent's connection too.
        if self._twin is not None and self._fork_count == threads.fork_count:
            with suppress(OSError):
                self._twin.shutdown(socket.SHUT_RDWR)
        self.lane.close(self._release)

    def _release(self) -> None:
        for each in (self.response, self.connection, self._twin):
            if each is not None:
                each.close()


class Exchange:
    def __init__(self, connection: HTTPConnection) -> None:
        self.line = _Line(connection)
        self.lane = self.line.lane
        self.close = weakref.finalize(self, self.line.cut)
        self.fork_count = threads.fork_count


class _Exchanges(weakref.WeakSet[Exchange]):
    __hash__ = object.__hash__  # type: ignore[assignment]

    def close(self) -> None:
        for exchange in list(self):
            exchange.close()


@cache
def _trusted_authorities() -> ssl.SSLContext:
    return ssl.create_default_context()


@binding.function
def is_busy(realm: Realm) -> bool:
    """Whether no connection is to be had now, but one may be once the work under way is done."""
    is_full = len(_open_exchanges(realm)) >= MAX_CONNECTIONS
    return is_full and any(isinstance(task, Work) for task in realm.agent.awaited.copy())


def _open_exchanges(realm: Realm) -> list[Exchange]:
    return [each for each in realm.data.get(_Exchanges, ()) if each.close.alive]


@binding.function
def create_exchange(
    realm: Realm, permissions: Permissions, is_secure: bool, host: str, port: int
) -> Exchange:
    permissions.check_host(host, port)
    exchanges = realm.data.setdefault(_Exchanges, _Exchanges())
    realm.agent.resources.add(exchanges)
    if len(_open_exchanges(realm)) >= MAX_CONNECTIONS:
        message = f"{MAX_CONNECTIONS} responses are open: read their bodies, or cancel them"
        raise CodedError("Error", "EMFILE", message)
    kind = HTTPSConnection if is_secure else HTTPConnection
    exchange = Exchange(kind(host.strip("[]"), port, timeout=_CONNECT_TIMEOUT))
    exchanges.add(exchange)
    return exchange


@binding.threaded
def send(
    exchange: Exchange, method: str, target: str, headers: list[list[str]], body: memoryview | None
) -> dict[str, object]:
    """It ends when the response's headers have come."""
    line = exchange.line
    with _using(exchange):
        if isinstance(line.connection, HTTPSConnection):
            line.connection.ssl_context = _trusted_authorities()
        line.connect()
        end_if_abandoned()
        fields = HTTPHeaderDict([(name, value) for name, value in headers])
        for name in ("Accept-Encoding", "User-Agent"):  # Else urllib3 adds its own.
            fields.setdefault(name, SKIP_HEADER)
        line.connection.request(method, target, body, fields, preload_content=False)  # type: ignore[arg-type]
        response = line.response = line.connection.getresponse()
    return {
        "status": response.status,
        "statusText": response.reason or "",
        "version": response.version,
        "headers": list(response.headers.items()),
    }


@binding.threaded
def receive(exchange: Exchange, decompresses: bool) -> bytes:
    """What has come of the body. It is empty at the end."""
    assert exchange.line.response is not None
    with _using(exchange):
        return exchange.line.response.read1(_CHUNK_SIZE, decode_content=decompresses)


@binding.function
def close(exchange: Exchange) -> None:
    exchange.close()


@contextmanager
def _using(exchange: Exchange) -> Iterator[None]:
    if not exchange.close.alive or exchange.fork_count != threads.fork_count:
        raise CodedError("Error", "ECANCELED", "The connection was closed, or the process forked")
    when_abandoned(exchange.close)
    try:
        yield
    except (OSError, HTTPError, HTTPException, ValueError) as error:
        raise _describe(error, exchange.line.connection) from None


def _describe(error: BaseException, connection: HTTPConnection) -> CodedError:
    """With Node's code for its first cause."""
    while not isinstance(error, OSError) and (cause := error.__cause__ or error.__context__):
        error = cause
    place = f"{connection.host}:{connection.port}"
    if isinstance(error, socket.gaierror):
        return CodedError("Error", "ENOTFOUND", f"getaddrinfo ENOTFOUND {connection.host}")
    if isinstance(error, ssl.SSLError):
        return CodedError("Error", f"ERR_SSL_{error.reason}", f"{place}: {error.strerror}")
    if isinstance(error, TimeoutError):
        return CodedError("Error", "ETIMEDOUT", f"{place} did not answer in time")
    if isinstance(error, OSError) and (code := errno.errorcode.get(error.errno or 0)):
        return CodedError("Error", code, f"connect {code} {place}", errno=-(error.errno or 0))
    return CodedError(
        "Error", "UND_ERR_SOCKET", f"{place} sent a bad or unfinished response: {error}"
    )
