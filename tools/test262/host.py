"""What test262 expects of its host: `print`, `$262` and a module loader.

https://github.com/tc39/test262/blob/main/INTERPRETING.md#host-defined-functions
"""

from __future__ import annotations

import gc
import os
from functools import partial
from pathlib import Path
from typing import Any

from shapeling.compiler import Compiler
from shapeling.embed.realms import create_realm
from shapeling.inspect.v8_model.recording import RecordingCompiler
from shapeling.inspect.v8_model.tracking import start_tracking
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.agent import Agent
from shapeling.runtime.errors.exceptions import syntax_error, type_error
from shapeling.runtime.exotics.array_buffers import detach_array_buffer
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.modules import ModuleLoader, set_module_loader
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.realm import Realm
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import ParseError, Source
from shapeling.unicode.utf16 import to_utf16

from .agents import install_agent
from .suite import Case, read_text


class FixtureLoader(ModuleLoader):
    """Every specifier names a file beside the test. A module's name is its path under `tests`."""

    def __init__(self, tests: Path, folder: str) -> None:
        super().__init__()
        self._tests = tests
        self._folder = folder

    def resolve(self, specifier: str, referrer_name: str) -> str:
        return os.path.normpath(os.path.join(self._folder, specifier))

    def read(self, name: str) -> Source:
        try:
            return Source(to_utf16(read_text(self._tests / name)), name)
        except OSError:
            raise type_error(f"Cannot find module '{name}'") from None


# Hardly any test gets hot, so another tier has to be asked for. Workers inherit the variable.
TIER_VARIABLE = "TEST262_TIER"


class Host:
    """The surroundings of one run of one test."""

    def __init__(self, tests: Path, case: Case) -> None:
        self._create_loader = partial(FixtureLoader, tests, os.path.dirname(case.path))
        self.agent = Agent()
        self.agent.can_block = "CanBlockIsFalse" not in case.flags
        self.printed: list[str] = []

    def create_realm(self) -> Realm:
        tier: Any = os.environ.get(TIER_VARIABLE, "auto")
        is_inspected = tier == "recording"
        realm = create_realm(self.agent, (RecordingCompiler if is_inspected else Compiler)(tier))
        if is_inspected:
            start_tracking(realm)
        set_module_loader(realm, self._create_loader())
        realm.define_lazy_global("print", lambda: realm.create_function(self._print, "print", 1))
        realm.define_lazy_global("$262", lambda: self._create_host_object(realm))
        return realm

    def _create_host_object(self, realm: Realm) -> JSObject:
        host_object = realm.create_object()
        host_object.set("global", realm.global_object)
        for name, behavior, length in (
            ("createRealm", self._create_realm, 0),
            ("detachArrayBuffer", _detach_array_buffer, 1),
            ("evalScript", _eval_script, 1),
            ("gc", _collect_garbage, 0),
        ):
            host_object.set(name, realm.create_function(behavior, name, length))
        install_agent(realm, host_object)
        return host_object

    def _print(self, callee: Builtin, this: Value, text: Value = undefined, *_: Value) -> Value:
        self.printed.append(to_string(text))
        return undefined

    def _create_realm(self, callee: Builtin, *_: Value) -> Value:
        return self.create_realm().global_object.get("$262")


def _detach_array_buffer(
    callee: Builtin, this: Value, buffer: Value = undefined, *_: Value
) -> Value:
    detach_array_buffer(buffer)
    return undefined


def _eval_script(callee: Builtin, this: Value, text: Value = undefined, *_: Value) -> Value:
    try:
        return evaluate_script(callee.realm, Source(to_string(text), "<evalScript>"))
    except ParseError as error:
        raise syntax_error(error.message) from None


def _collect_garbage(callee: Builtin, *_: Value) -> Value:
    gc.collect()
    return undefined
