"""https://encoding.spec.whatwg.org/#api"""

from __future__ import annotations

import codecs
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from shapeling.limits.quota import reserve
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import MAX_STRING_LENGTH, Oddball, Value, undefined
from shapeling.runtime.errors.messages import invalid_string_length
from shapeling.runtime.exotics.array_buffers import JSArrayBuffer, JSArrayBufferView
from shapeling.runtime.exotics.element_types import UINT8
from shapeling.runtime.exotics.typed_arrays import JSTypedArray, create_typed_array
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_boolean, to_string
from shapeling.unicode.utf16 import to_utf16

from ..errors import coded_error, invalid_argument, string_argument
from ..text import to_scalar_values
from .interfaces import Interface, PlatformObject

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

    from .legacy_encodings import Decoder

__stops__ = "anywhere"

_UNSUPPORTED: Final = ("replacement", "hz-gb-2312", "iso-2022-kr")


class JSTextEncoder(PlatformObject):
    __slots__ = ()

    def shown(self) -> tuple[str, Sequence[str]]:
        return "", ("encoding",)


class JSTextDecoder(PlatformObject):
    __slots__ = ("at_start", "codec", "decoder", "encoding", "fatal", "ignore_bom")

    at_start: bool
    codec: str  # Python's name for the encoding.
    decoder: Decoder
    encoding: str
    fatal: bool
    ignore_bom: bool

    def shown(self) -> tuple[None, Sequence[str]]:
        return None, ("encoding", "fatal", "ignoreBOM")

    def reset(self) -> None:
        self.at_start = True
        if self.encoding.startswith("utf-"):
            self.decoder = codecs.getincrementaldecoder(self.codec)(
                "strict" if self.fatal else "replace"
            )
        else:
            from .legacy_encodings import create_decoder

            self.decoder = create_decoder(self.encoding, self.codec)

    def decode(self, data: bytes, is_last: bool) -> str:
        """Raises UnicodeError if it is fatal."""
        text = self.decoder.decode(data, is_last)
        if self.encoding.startswith("utf-"):
            return text
        from .legacy_encodings import ERROR

        if self.fatal and ERROR in text:
            raise UnicodeError
        return text.replace(ERROR, "\ufffd")


encoder = Interface("TextEncoder", 0, JSTextEncoder)
encoder.attribute("encoding", lambda _: "utf-8")

decoder = Interface("TextDecoder", 0, JSTextDecoder)
decoder.attribute("encoding", lambda instance: instance.encoding)
decoder.attribute("fatal", lambda instance: instance.fatal)
decoder.attribute("ignoreBOM", lambda instance: instance.ignore_bom)


@encoder.constructor.construct
def construct_encoder(callee: Builtin, new_target: JSCallable, *_: Value) -> JSObject:
    return encoder.new(new_target)


@encoder.method("encode", length=0)
def encode(callee: Builtin, this: Value, input: Value = undefined, *_: Value) -> Value:
    encoder.receiver(callee, this)
    text = "" if input is undefined else to_string(input)
    reserve(len(text) * (1 if text.isascii() else 3))
    return create_typed_array(callee.realm, UINT8, to_scalar_values(text).encode())


@encoder.method("encodeInto", length=2)
def encode_into(
    callee: Builtin, this: Value, source: Value = undefined, target: Value = undefined, *_: Value
) -> Value:
    encoder.receiver(callee, this)
    text = string_argument(callee.realm, "src", source)
    if not isinstance(target, JSTypedArray) or target.kind is not UINT8:
        raise invalid_argument(callee.realm, "dest", "an instance of Uint8Array", target)
    room = target.current_length()
    # Decoding drops a character that was cut in two.
    fitting = to_scalar_values(text[: room + 1]).encode()[:room].decode(errors="ignore")
    data = fitting.encode()
    target.items[: len(data)] = data
    return callee.realm.create_literal(("read", "written"), (len(to_utf16(fitting)), len(data)))


@decoder.constructor.construct
def construct_decoder(
    callee: Builtin,
    new_target: JSCallable,
    label: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> JSObject:
    realm = callee.realm
    encoding, codec = _find_encoding(realm, "utf-8" if label is undefined else to_string(label))
    created = decoder.new(new_target)
    created.encoding = encoding
    created.fatal = _option(realm, options, "fatal")
    created.ignore_bom = _option(realm, options, "ignoreBOM")
    created.codec = codec
    created.reset()
    return created


@decoder.method("decode", length=0)
def decode(
    callee: Builtin, this: Value, input: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    realm, instance = callee.realm, decoder.receiver(callee, this)
    is_last = not _option(realm, options, "stream")
    data = _bytes_of(realm, input)
    reserve(data.nbytes)
    try:
        text = instance.decode(data.tobytes(), is_last)
    except UnicodeError:
        instance.reset()
        message = f"The encoded data was not valid for encoding {instance.encoding}"
        raise coded_error(
            realm, "TypeError", "ERR_ENCODING_INVALID_ENCODED_DATA", message
        ) from None
    if text and instance.at_start:
        instance.at_start = False
        if not instance.ignore_bom and instance.encoding.startswith("utf-"):
            text = text.removeprefix("\ufeff")
    if is_last:
        instance.reset()
    if len(text) > MAX_STRING_LENGTH:
        raise invalid_string_length()
    return to_utf16(text)


def _find_encoding(realm: Realm, label: str) -> tuple[str, str]:
    if label == "utf-8":
        return label, label
    import webencodings  # type: ignore[import-untyped]

    found = webencodings.lookup(label) if label.isascii() else None
    if found is None or found.name in _UNSUPPORTED:
        message = f'The "{label}" encoding is not supported'
        raise coded_error(realm, "RangeError", "ERR_ENCODING_NOT_SUPPORTED", message)
    return found.name, found.codec_info.name


def _option(realm: Realm, options: Value, name: str) -> bool:
    if isinstance(options, Oddball):
        return False
    if not isinstance(options, JSObject):
        raise invalid_argument(realm, "options", "of type object", options)
    return to_boolean(options.get(name))


def _bytes_of(realm: Realm, input: Value) -> memoryview:
    if input is undefined:
        return memoryview(b"")
    if isinstance(input, JSArrayBuffer):
        return input.store.bytes
    if isinstance(input, JSArrayBufferView):
        return input.items
    expected = "an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView"
    raise invalid_argument(realm, "input", expected, input)
