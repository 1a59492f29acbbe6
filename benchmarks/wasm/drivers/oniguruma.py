"""vscode-oniguruma, from C: splits code into tokens as a highlighter does, checked against `re`."""

from __future__ import annotations

import re
from typing import Final

from ..interface import Imports, Instance, Timed, check, words
from ..packages import published, source_code

_PATTERNS: Final = (
    rb"/\*[\s\S]*?\*/|//.*",
    rb'"(?:[^"\\]|\\.)*"',
    rb"\b(?:class|const|else|for|function|if|let|new|return|static|this|throw)\b",
    rb"\b(?:0x[0-9a-f]+|\d+(?:\.\d+)?)\b",
    rb"\b[A-Z]\w*",
    rb"[a-z_$][\w$]*(?=\s*\()",
    rb"(?<=\.)[a-z_$][\w$]*",
    rb"=>|[=!]==?|&&|\|\||[-+*/<>]=?",
)
_NO_OPTIONS: Final = 0
# As it starts, the module describes these to its JavaScript. No call here needs them.
_BOUND_TYPES: Final = "void bool integer bigint float std_string std_wstring emval memory_view"


def _create_scanner(wasm: Instance, syntax: int) -> int:
    addresses = [wasm.copy_in("omalloc", pattern) for pattern in _PATTERNS]
    patterns = wasm.copy_in("omalloc", words(*addresses))
    sizes = wasm.copy_in("omalloc", words(*map(len, _PATTERNS)))
    return wasm.call("createOnigScanner", patterns, sizes, len(_PATTERNS), _NO_OPTIONS, syntax)


def tokenize(timed: Timed) -> None:
    text = source_code(1600)
    constants = {}
    wasm: Instance

    def register_constant(name: int, kind: int, value: float) -> None:
        constants[wasm.read(name, 64).partition(b"\0")[0]] = int(value)

    def copy(destination: int, source: int, size: int) -> None:
        wasm.write(destination, wasm.read(source, size))

    imports: Imports = {
        **{f"_embind_register_{kind}": lambda *_: None for kind in _BOUND_TYPES.split()},
        "_embind_register_constant": register_constant,
        "emscripten_memcpy_big": copy,
    }
    tokens = []
    with timed(published("vscode-oniguruma/release/onig.wasm"), imports) as wasm:
        wasm.call("__wasm_call_ctors")
        scanner = _create_scanner(wasm, constants[b"ONIG_SYNTAX_DEFAULT"])
        subject = 1, wasm.copy_in("omalloc", text), len(text)  # Its id, address and size.
        end = 0
        while match := wasm.call("findNextOnigScannerMatch", scanner, *subject, end, _NO_OPTIONS):
            pattern, _, start, end = wasm.read_words(match, 4)
            tokens.append((pattern + 1, start, end))
    any_pattern = b"|".join(b"(%s)" % pattern for pattern in _PATTERNS)
    check(tokens, [(each.lastindex, *each.span()) for each in re.finditer(any_pattern, text)])
