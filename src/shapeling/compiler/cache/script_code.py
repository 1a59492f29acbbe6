"""All that has been compiled of one source text. It has no syntax tree and belongs to no realm."""

from __future__ import annotations

import marshal
from collections.abc import Hashable
from typing import Final

from shapeling.limits.lazy import lazy_attribute
from shapeling.syntax.nodes import Program
from shapeling.syntax.outlines import ScopeOutliner, literal_of, top_level
from shapeling.syntax.parse import Grammar
from shapeling.syntax.scopes import Scope
from shapeling.syntax.source import Source

from ..output import Compiled

__stops__ = "anywhere"

# Each mix of feedback has code of its own. A function keeps its first and its latest few.
MAX_VERSIONS: Final = 16


class ScriptCode:
    def __init__(self, program: Program, grammar: Grammar) -> None:
        outliner = ScopeOutliner()
        self.grammar = grammar
        self.literal = literal_of(top_level(program))
        self.scope = outliner.scope(program.scope)
        self.module = program.module and outliner.module_entries(program.module, program.scope)
        self.source_url = program.source_url
        # By function or loop. What was read from disk stays as bytes until it is wanted.
        self.versions: dict[Hashable, dict[Hashable, Compiled | bytes]] = {}
        self.patterns: dict[bytes, bytes] = {}  # The regular expressions that it has compiled.
        self.is_saved = False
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

    def find(self, key: Hashable, version: Hashable) -> Compiled | None:
        compiled = self.versions.get(key, {}).get(version)
        return _decode(compiled) if isinstance(compiled, bytes) else compiled

    def add(self, key: Hashable, version: Hashable, compiled: Compiled) -> None:
        # A new table each time, as another thread may be reading the old one.
        versions = list(self.versions.get(key, {}).items())
        if len(versions) >= MAX_VERSIONS:
            del versions[MAX_VERSIONS // 4]
        self.versions[key] = {**dict(versions), version: compiled}
        self.is_saved = False

    def add_pattern(self, name: bytes, compiled: bytes) -> None:
        self.patterns[name] = compiled
        self.is_saved = False

    def __getstate__(self) -> dict[str, object]:
        import pickle

        state = dict(vars(self), is_saved=True, patterns=self.patterns.copy())
        # The code goes first: whatever is in it has its scopes in the table by then.
        state["versions"] = {
            key: {version: _encode(compiled) for version, compiled in versions.items()}
            for key, versions in self.versions.copy().items()
        }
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
