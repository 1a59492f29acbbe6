"""Makes the code that each function of a script starts in, and runs none of it."""

from __future__ import annotations

import gc
from typing import Final

from shapeling.limits.cpython.garbage import without_collections
from shapeling.runtime.functions.closures import Entry, SharedFunctionInfo
from shapeling.runtime.realm import Realm
from shapeling.runtime.scripts import Script
from shapeling.runtime.sites.links import inner_function
from shapeling.syntax.nodes import FunctionKind, Program
from shapeling.syntax.outlines import TOP_LEVEL
from shapeling.syntax.parse import Grammar
from shapeling.syntax.source import Goal, ParseError, Source

from .cache import disk_cache
from .cache.code_cache import MIN_SCRIPT_LENGTH_ON_DISK
from .cache.disk_cache import CacheFile
from .cache.failed_parse import FailedParse
from .cache.script_code import ScriptCode
from .cache.shared_folder import SharedFolder
from .output import LinkedNodes
from .translating import compile_whole
from .trees import Trees

__stops__ = "in calls"

_LARGE: Final = 500_000  # Characters.


class AheadOfTimeCompiler:
    """For a context with the default options. The realm only gives the functions a home."""

    def __init__(self, realm: Realm, folder: SharedFolder) -> None:
        self._realm = realm
        self._folder = folder
        self._failures: set[CacheFile] = set()

    def compile(self, source: Source, goal: Goal) -> None:
        """Add what the cache lacks of the source. Raises `ParseError`."""
        grammar, file = self._locate(source, goal)
        if self._folder.has_stored(file) and file not in self._failures:
            return
        if len(source.text) > _LARGE:
            gc.collect()  # The last tree is a cycle, and a parse holds collections off.
        program = grammar.parse(source)
        if goal != "script" or len(source.text) >= MIN_SCRIPT_LENGTH_ON_DISK:
            code = program.code = disk_cache.read(file) or ScriptCode(program, grammar)
            without_collections(self._compile_functions, program, code)
            self._folder.store(file, code)

    def keep_failure(self, error: ParseError, goal: Goal) -> None:
        """For a goal that the loader tries before the right one, if it gets far."""
        _, file = self._locate(error.source, goal)
        if error.offset >= MIN_SCRIPT_LENGTH_ON_DISK and file not in self._failures:
            self._failures.add(file)
            self._folder.store(file, FailedParse(error))

    def _locate(self, source: Source, goal: Goal) -> tuple[Grammar, CacheFile]:
        grammar = Grammar(goal, (), natives=False)
        return grammar, self._folder.file_for(source.text, (grammar, "auto"))

    def _compile_functions(self, program: Program, code: ScriptCode) -> None:
        realm = self._realm
        script = Script(program, realm.global_environment)
        pending = [SharedFunctionInfo(realm, script, realm.compiler.load(program, script))]
        while pending:
            shared = pending.pop()
            inner = _make_first_code(shared, code).functions.values()
            pending += (inner_function(shared, *closure) for _, closure in inner)


def _make_first_code(shared: SharedFunctionInfo, code: ScriptCode) -> LinkedNodes:
    trees: Trees = shared.script.trees
    if built := trees.build_bytecode(shared):
        return built[1]
    for entry in _entries(shared):
        compiled, linked = compile_whole(shared, entry, "auto", {})
        if (key := (shared.literal.key, entry)) not in code.compiled:
            code.add(key, compiled)
    return linked


def _entries(shared: SharedFunctionInfo) -> list[Entry]:
    if shared.literal.key == TOP_LEVEL:
        return ["call"]
    if shared.literal.kind in (FunctionKind.BASE_CONSTRUCTOR, FunctionKind.DERIVED_CONSTRUCTOR):
        return ["construct"]
    return list(shared.entries)
