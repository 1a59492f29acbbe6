"""Symmetric ciphers, each behind the same few steps. The library has checked all sizes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives import keywrap
from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7
from cryptography.hazmat.primitives.poly1305 import Poly1305

from shapeling.limits.quota import reserve

from ....bindings import Binding
from ....errors import CodedError
from .failures import failing_as, openssl_error, unsupported
from .hashes import are_equal
from .jobs import Job, afford, in_steps

try:  # Later versions have moved the feedback modes.
    from cryptography.hazmat.decrepit.ciphers import modes as feedback_modes
except ImportError:
    feedback_modes = modes  # type: ignore[misc]

__stops__ = "anywhere"

MAX_WRAPPED_SIZE: Final = 1 << 14  # The package wraps in Python, where no limit can stop it.
_SECONDS_PER_BYTE: Final = 2e-9  # For the modes that take a whole message at once.
_MODES: Final[dict[str, Callable[[bytes], Any]]] = {
    "cbc": modes.CBC,
    "cfb": feedback_modes.CFB,
    "cfb8": feedback_modes.CFB8,
    "ctr": modes.CTR,
    "ecb": lambda iv: modes.ECB(),
    "ofb": feedback_modes.OFB,
}

binding = Binding()


def bad_decrypt() -> CodedError:
    return openssl_error(0x1C800064, "bad decrypt")


def _state_error(message: str) -> CodedError:
    return CodedError("Error", "ERR_CRYPTO_INVALID_STATE", message)


def _not_authentic() -> CodedError:
    return _state_error("Unsupported state or unable to authenticate data")


def _bad_state() -> CodedError:
    return _state_error("Trying to add data in unsupported state")


def _feed(context: Any, data: bytes | memoryview) -> bytearray:
    output = bytearray()
    for part in in_steps(data):
        output += context.update(part)
    return output


class Session:
    """One message on its way through a cipher."""

    def __init__(self, decrypts: bool, tag_length: int = 0) -> None:
        self.decrypts = decrypts
        self.tag_length = tag_length
        self.tag = b""  # It is given before the end of decryption, and made by that of encryption.
        self.pads = True

    def start(self, algorithm: Any, mode: Any) -> Any:
        cipher = Cipher(algorithm, mode)
        return cipher.decryptor() if self.decrypts else cipher.encryptor()

    def authenticate(self, data: memoryview) -> None:
        raise NotImplementedError

    def update(self, data: memoryview) -> bytes | bytearray:
        raise NotImplementedError

    def finish(self) -> bytes:
        return b""


class _Stream(Session):
    def __init__(self, decrypts: bool, algorithm: Any, mode: Any, tag_length: int = 0) -> None:
        super().__init__(decrypts, tag_length)
        self._context = self.start(algorithm, mode)

    def update(self, data: memoryview) -> bytearray:
        return _feed(self._context, data)


class _Blocks(_Stream):
    def __init__(self, decrypts: bool, algorithm: Any, mode: Any) -> None:
        super().__init__(decrypts, algorithm, mode)
        self._padding = PKCS7(algorithm.block_size)
        self._size: int = algorithm.block_size // 8
        self._pending = 0  # How many bytes of a block have come.
        self._held = b""  # The latest block of plain text, which may be the one with the padding.

    def update(self, data: memoryview) -> bytearray:
        output = super().update(data)
        output[:0] = self._held
        self._pending = (self._pending + len(data)) % self._size
        self._held = b""
        if self.decrypts and self.pads and not self._pending:
            self._held = bytes(output[-self._size :])
            del output[-self._size :]
        return output

    def finish(self) -> bytes:
        if self.pads and not self.decrypts:
            count = self._size - self._pending
            return bytes(self._context.update(bytes([count]) * count))
        if self._pending or (self.pads and not self._held):
            raise openssl_error(0x1C80006B, "wrong final block length")
        if not self.pads:
            return self._held
        with failing_as(bad_decrypt()):
            unpadder = self._padding.unpadder()
            return unpadder.update(self._held) + unpadder.finalize()


class _Gcm(_Stream):
    def __init__(self, decrypts: bool, key: bytes, iv: bytes, tag_length: int) -> None:
        if not 8 <= len(iv) <= 128:
            raise unsupported("GCM with an IV of under 8 or over 128 bytes")
        super().__init__(decrypts, algorithms.AES(key), modes.GCM(iv, None, 4), tag_length)

    def authenticate(self, data: memoryview) -> None:
        for part in in_steps(data):
            self._context.authenticate_additional_data(part)

    def finish(self) -> bytes:
        if self.decrypts:
            self._context.finalize_with_tag(self.tag)
        else:
            self._context.finalize()
            self.tag = self._context.tag[: self.tag_length]
        return b""


class _ChaCha20Poly1305(_Stream):
    """https://www.rfc-editor.org/rfc/rfc8439#section-2.8

    The package's own class cannot take a message in parts, so this one feeds its two halves.
    """

    def __init__(self, decrypts: bool, key: bytes, iv: bytes, tag_length: int) -> None:
        super().__init__(decrypts, algorithms.ChaCha20(key, iv.rjust(16, b"\0")), None, tag_length)
        self._mac = Poly1305(self._context.update(bytes(64))[:32])
        self._lengths = [0]  # Of the associated data, and then of the message.

    def _absorb(self, data: bytearray | memoryview) -> None:
        for part in in_steps(memoryview(data)):
            self._mac.update(part)
        self._lengths[-1] += len(data)

    def _begin_message(self) -> None:
        if len(self._lengths) == 1:
            self._mac.update(bytes(-self._lengths[0] % 16))
            self._lengths.append(0)

    def authenticate(self, data: memoryview) -> None:
        if len(self._lengths) > 1:
            raise _bad_state()
        self._absorb(data)

    def update(self, data: memoryview) -> bytearray:
        self._begin_message()
        output = super().update(data)
        self._absorb(data if self.decrypts else output)
        return output

    def finish(self) -> bytes:
        self._begin_message()
        self._mac.update(bytes(-self._lengths[1] % 16))
        self._mac.update(b"".join(length.to_bytes(8, "little") for length in self._lengths))
        tag = self._mac.finalize()[: self.tag_length]
        if self.decrypts and not are_equal(memoryview(tag), memoryview(self.tag)):
            raise _not_authentic()
        self.tag = tag
        return b""


class _AtOnce(Session):
    """OCB, of which the package takes only a whole message. So all output comes at the end."""

    def __init__(self, decrypts: bool, cipher: Any, iv: bytes, tag_length: int) -> None:
        super().__init__(decrypts, tag_length)
        self._cipher, self._iv = cipher, iv
        self._associated, self._message = bytearray(), bytearray()

    def authenticate(self, data: memoryview) -> None:
        self._associated += data

    def update(self, data: memoryview) -> bytes:
        self._message += data
        return b""

    def finish(self) -> bytes:
        size = len(self._associated) + len(self._message)
        reserve(3 * size)
        afford(size * _SECONDS_PER_BYTE)
        if self.decrypts:
            if len(self.tag) != self.tag_length:
                raise _not_authentic()
            return bytes(self._cipher.decrypt(self._iv, self._message + self.tag, self._associated))
        output: bytes = self._cipher.encrypt(self._iv, self._message, self._associated)
        self.tag = output[-self.tag_length :]
        return output[: -self.tag_length]


class _Ccm(_AtOnce):
    """The one `update` gives all the output, and only the end says if it was not authentic."""

    _is_authentic: bool | None = None

    def update(self, data: memoryview) -> bytes:
        if self._is_authentic is not None:
            raise _bad_state()
        self._is_authentic = False
        super().update(data)
        try:
            with failing_as(_not_authentic()):
                output = super().finish()
        except CodedError:
            return b""
        self._is_authentic = True
        return output

    def finish(self) -> bytes:
        if self._is_authentic is None:
            self.update(memoryview(b""))
        if not self._is_authentic:
            raise _not_authentic()
        return b""


class _Wrap(Session):
    """https://www.rfc-editor.org/rfc/rfc3394 and https://www.rfc-editor.org/rfc/rfc5649"""

    def __init__(self, decrypts: bool, key: bytes, iv: bytes) -> None:
        super().__init__(decrypts)
        self._key = key
        if iv == b"\xa6" * 8:
            self._apply = keywrap.aes_key_unwrap if decrypts else keywrap.aes_key_wrap
        elif iv == b"\xa6\x59\x59\xa6":
            padded = keywrap.aes_key_wrap_with_padding, keywrap.aes_key_unwrap_with_padding
            self._apply = padded[decrypts]
        else:
            raise unsupported("Key wrapping with another IV than the standard one")

    def update(self, data: memoryview) -> bytes:
        if len(data) > MAX_WRAPPED_SIZE:
            raise unsupported(f"Wrapping a key of over {MAX_WRAPPED_SIZE} bytes")
        return self._apply(self._key, bytes(data))


@binding.function
def create(name: str, decrypts: bool, key: bytes, iv: bytes, tag_length: int) -> Session:
    """`name` is a family and a mode, such as "aes-cbc". The key's length chooses within that."""
    with failing_as(unsupported(f"The cipher {name}, with this OpenSSL,")):
        match name.split("-"):
            case ["chacha20"]:
                return _Stream(decrypts, algorithms.ChaCha20(key, iv), None)
            case ["chacha20", "poly1305"]:
                return _ChaCha20Poly1305(decrypts, key, iv, tag_length)
            case ["aes", "gcm"]:
                return _Gcm(decrypts, key, iv, tag_length)
            case ["aes", "ccm"]:
                return _Ccm(decrypts, aead.AESCCM(key, tag_length), iv, tag_length)
            case ["aes", "ocb"]:
                if tag_length != 16 or len(iv) < 12:
                    raise unsupported("OCB with a tag of under 16 bytes or an IV of under 12")
                return _AtOnce(decrypts, aead.AESOCB3(key), iv, tag_length)
            case ["aes", "wrap"]:
                return _Wrap(decrypts, key, iv)
        family, mode = name.split("-")
        # With two keys, the third is the first.
        algorithm = algorithms.AES(key) if family == "aes" else TripleDES((key * 2)[:24])
        return (_Blocks if mode in ("cbc", "ecb") else _Stream)(
            decrypts, algorithm, _MODES[mode](iv)
        )


@binding.function
def authenticate(session: Session, data: memoryview) -> None:
    reserve(len(data))
    with failing_as(_bad_state()):
        session.authenticate(data)


@binding.function
def update(session: Session, data: memoryview, pads: bool, tag: bytes | None) -> bytes | bytearray:
    reserve(len(data))
    session.pads, session.tag = pads, tag or session.tag
    with failing_as(_bad_state()):
        return session.update(data)


@binding.function
def finish(session: Session, pads: bool, tag: bytes | None) -> tuple[bytes, bytes]:
    """The last of the output, and the tag."""
    session.pads, session.tag = pads, tag or session.tag
    with failing_as(_not_authentic()):
        return session.finish(), session.tag


def process(session: Session, data: bytes) -> bytearray:
    """A whole message, with its tag after the cipher text."""
    end = len(data) - (session.tag_length if session.decrypts else 0)
    output = bytearray(update(session, memoryview(data)[:end], True, data[end:]))
    last, tag = finish(session, True, data[end:])
    output += last if session.decrypts else last + tag
    return output


@binding.function
def message_job(session: Session, data: bytes, associated: bytes | None) -> Job:
    def work() -> bytearray:
        if associated is not None:
            authenticate(session, memoryview(associated))
        return process(session, data)

    return Job(work, memory=2 * len(data))
