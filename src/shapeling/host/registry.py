"""Every global and built-in module that the host has, and where each is written."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from shapeling.limits.lazy import import_whole

if TYPE_CHECKING:
    from shapeling.objects.object import JSObject
    from shapeling.objects.values import Value
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


def _by_name(homes: dict[str, str]) -> dict[str, tuple[str, str]]:
    return {
        name.rpartition(".")[2]: (home, name)
        for home, names in homes.items()
        for name in names.split()
    }


# A home with a slash is a file of the library, which exports these names. Any other is a Python
# module, which declares them as intrinsics. There, a function is a member of a hidden intrinsic.
WEB_GLOBALS: Final = _by_name(
    {
        "timers": (
            "Timers.setTimeout Timers.clearTimeout Timers.setInterval Timers.clearInterval "
            "Timers.queueMicrotask"
        ),
        "web.base64": "Base64.atob Base64.btoa",
        "web.text_codecs": "TextEncoder TextDecoder",
        "web.url": "URL",
        "web.search_params": "URLSearchParams",
        "web.structured_clone": "Cloning.structuredClone",
        "web.dom_exception": "DOMException",
        "web.crypto": "crypto Crypto",
        "web/crypto/key": "CryptoKey",
        "web/crypto/subtle": "SubtleCrypto",
        "web/event": "Event CustomEvent",
        "web/events": "EventTarget",
        "web/abort": "AbortController AbortSignal",
        "web/blob": "Blob File",
        "web/form_data": "FormData",
        "web/streams/readable": "ReadableStream",
        "web/streams/readers": "ReadableStreamDefaultReader ReadableStreamBYOBReader",
        "web/streams/default_controller": "ReadableStreamDefaultController",
        "web/streams/byte_controller": "ReadableByteStreamController ReadableStreamBYOBRequest",
        "web/streams/writable": "WritableStream",
        "web/streams/writer": "WritableStreamDefaultWriter",
        "web/streams/writable_controller": "WritableStreamDefaultController",
        "web/streams/transform": "TransformStream TransformStreamDefaultController",
        "web/streams/strategies": "ByteLengthQueuingStrategy CountQueuingStrategy",
        "web/streams/text": "TextEncoderStream TextDecoderStream",
        "web/compression": "CompressionStream DecompressionStream",
        "web/messaging": "MessageChannel MessagePort MessageEvent BroadcastChannel",
        "web/fetch": "fetch",
        "web/fetch/headers": "Headers",
        "web/fetch/request": "Request",
        "web/fetch/response": "Response",
        "web/navigator": "navigator Navigator",
        "web/quota_exceeded_error": "QuotaExceededError",
        "web/performance/entries": "PerformanceEntry PerformanceMark PerformanceMeasure",
        "web/performance/observer": "PerformanceObserver PerformanceObserverEntryList",
        "web/performance/resources": "PerformanceResourceTiming",
        "web.performance": "performance Performance",
    }
)

# Node's modules. Each is the file of the library that has its name, such as `node/fs/promises`.
NODE_MODULES: Final = frozenset(
    """
    assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram
    diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector
    inspector/promises module net os path path/posix path/win32 perf_hooks process punycode
    querystring readline readline/promises repl stream stream/consumers stream/promises stream/web
    string_decoder sys timers timers/promises tls trace_events tty url util util/types v8 vm wasi
    worker_threads zlib
    """.split()  # noqa: SIM905
)
# These came later, and go only by their names with `node:`.
PREFIXED_NODE_MODULES: Final = frozenset(("sea", "sqlite", "test", "test/reporters"))


def host_global(realm: Realm, name: str) -> Value:
    """The value that one of the web's globals starts with."""
    home, member = WEB_GLOBALS[name]
    if "/" in home:
        return library_module(realm, home).get(member)
    import_whole(f"{__package__}.{home}")
    return realm.intrinsics[member]


def library_module(realm: Realm, name: str) -> JSObject:
    """The exports of a file of the library."""
    return import_whole(f"{__package__}.library").Library.of(realm).require(name)  # type: ignore[no-any-return]
