"""All that has been compiled of one source text. It has no syntax tree and belongs to no realm."""

from __future__ import annotations

import marshal
from typing import TypeAlias

from shapeling.limits.lazy import lazy_attribute
from shapeling.runtime.interpreter.activations import Bytecode
from shapeling.syntax.nodes import Program
from shapeling.syntax.outlines import ScopeOutliner, literal_of, top_level
from shapeling.syntax.parse import Grammar
from shapeling.syntax.scopes import Scope
from shapeling.syntax.source import Source

from ..output import Compiled
from .entries import CacheEntry

__stops__ = "anywhere"

CodeKey: TypeAlias = tuple[int, str]


class ScriptCode(CacheEntry):
    def __init__(self, program: Program, grammar: Grammar) -> None:
        outliner = ScopeOutliner()
        self.grammar = grammar
        self.literal = literal_of(top_level(program))
        self.scope = outliner.scope(program.scope)
        self.module = program.module and outliner.module_entries(program.module, program.scope)
        self.source_url = program.source_url
        # What was read from disk stays as bytes until it is wanted.
        self.bytecode: dict[int, Bytecode | bytes] = {}  # By function.
        # The latest code: by function and entry, or by a loop's offset and its function's entry.
        self.compiled: dict[CodeKey, Compiled | bytes] = {}
        self.hot_loops: dict[int, dict[str, int]] = {}
        self.patterns: dict[bytes, bytes] = {}  # The regular expressions that it has compiled.
        self._pickled_scopes = b""

    def program(self, source: Source) -> Program:
        end = len(source.text)
        return Program(0, end, [], self.scope, source, self.module, self, self.source_url)

    @lazy_attribute
    def scopes(self) -> dict[int, Scope]:
        """The outline of the scope around each function and direct eval that some code makes."""
        if not self._pickled_scopes:
            return {}
        import pickle

        return pickle.loads(self._pickled_scopes)  # type: ignore[no-any-return]

    def find_bytecode(self, key: int) -> Bytecode | None:
        found = self.bytecode.get(key)
        return Bytecode._make(marshal.loads(found)) if isinstance(found, bytes) else found

    def add_bytecode(self, key: int, bytecode: Bytecode) -> None:
        if key not in self.bytecode:
            self.bytecode[key], self.is_saved = bytecode, False

    def find(self, key: CodeKey) -> Compiled | None:
        found = self.compiled.get(key)
        return _decode(found) if isinstance(found, bytes) else found

    def add(self, key: CodeKey, compiled: Compiled) -> None:
        self.compiled[key], self.is_saved = compiled, False

    def add_pattern(self, name: bytes, compiled: bytes) -> None:
        self.patterns[name] = compiled
        self.is_saved = False

    def absorb(self, stored: ScriptCode) -> None:
        """Take over the compiled code that an earlier process made of the same text."""
        # The scopes go first, as code must not be found without them.
        self.scopes.update(stored.scopes | self.scopes)
        self.compiled.update(stored.compiled | self.compiled)
        self.patterns.update(stored.patterns)
        self.hot_loops.update(stored.hot_loops)
        self.is_saved = True

    def __getstate__(self) -> dict[str, object]:
        import pickle

        state = dict(vars(self), patterns=self.patterns.copy())
        # The code goes first: whatever is in it has its scopes in the table by then.
        state["compiled"] = {key: _encode(each) for key, each in self.compiled.copy().items()}
        state["bytecode"] = {
            key: each if isinstance(each, bytes) else marshal.dumps(tuple(each))
            for key, each in self.bytecode.copy().items()
        }
        state["hot_loops"] = self.hot_loops.copy()
        if "scopes" in vars(self):
            state.pop("scopes", None)
            state["_pickled_scopes"] = pickle.dumps(self.scopes.copy(), pickle.HIGHEST_PROTOCOL)
        return state


def _encode(compiled: Compiled | bytes) -> bytes:
    import pickle

    if isinstance(compiled, bytes):
        return compiled
    code, offsets, links, *rest = compiled
    plain_links = {name: tuple(link) for name, link in links.items()}
    fields = (marshal.dumps((code, offsets)), plain_links, *rest)
    return pickle.dumps(fields, pickle.HIGHEST_PROTOCOL)


def _decode(data: bytes) -> Compiled:
    import pickle

    marshalled, *rest = pickle.loads(data)
    return Compiled(*marshal.loads(marshalled), *rest)
