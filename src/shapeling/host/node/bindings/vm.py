"""Scripts that are compiled once and run in any realm, and new realms to run them in."""

from __future__ import annotations

from functools import partial

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.runtime.modules import ModuleLoader, early_error, set_module_loader
from shapeling.runtime.realm import Realm
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import ParseError, Source

from ... import install_console
from ...bindings import Binding, Units
from ...errors import CodedError, coded_error
from ...modules.module_class import commonjs_of
from ..sandbox import JSSandboxGlobal

__stops__ = "anywhere"

binding = Binding()


class _PlacedSource(Source):
    """Text that is part of a longer file, so that its positions are shifted."""

    __slots__ = ("_shift",)

    def __init__(self, text: str, filename: str, lines: int, columns: int) -> None:
        super().__init__(text, filename)
        self._shift = lines, columns

    def locate(self, offset: int) -> tuple[int, int]:
        line, column = super().locate(offset)
        return line + self._shift[0], column + (self._shift[1] if line == 1 else 0)

    def excerpt(self, offset: int) -> str:
        lines = Source(self.text, "").excerpt(offset).partition("\n")[2]
        return "{}:{}:{}\n{}".format(self.filename, *self.locate(offset), lines)


class _NoImports(ModuleLoader):
    def __init__(self, realm: Realm) -> None:
        super().__init__()
        self._realm = realm

    def resolve(self, specifier: str, referrer_name: str) -> str:
        return specifier

    def read(self, name: str) -> Source:
        message = "A dynamic import callback was not specified."
        raise coded_error(
            self._realm, "TypeError", "ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING", message
        )


@binding.function
def create_realm(
    realm: Realm, sandbox: JSObject | None, can_compile_strings: bool, can_compile_wasm: bool
) -> Realm:
    """It has the language's globals, a console that prints nothing, and no way out."""
    created = Realm(
        realm.library, realm.compiler, realm.agent, JSSandboxGlobal if sandbox else JSObject
    )
    if isinstance(created.global_object, JSSandboxGlobal) and sandbox is not None:
        created.global_object.sandbox = sandbox
    created.can_compile_strings = can_compile_strings
    created.can_compile_wasm = can_compile_wasm
    created.creator = realm
    created.source_maps = realm.source_maps
    install_console(created, lambda level, text: None)
    set_module_loader(created, _NoImports(created))
    return created


@binding.function
def global_of(target: object) -> Value:
    assert isinstance(target, Realm)
    return target.global_object


@binding.function
def parse(realm: Realm, text: Units, filename: Units, lines: int, columns: int) -> Source:
    commonjs_of(realm).loader.texts_given.add(filename)  # It sees what its module does.
    source = _PlacedSource(text, filename, lines, columns)
    try:
        realm.compiler.parse(source, "script")  # The code cache keeps what is needed of it.
    except ParseError as error:
        raise early_error(realm, error) from None
    return source


@binding.function
def run(realm: Realm, source: Source, target: object, milliseconds: int | None) -> Value:
    evaluate = partial(evaluate_script, target if isinstance(target, Realm) else realm, source)
    if milliseconds is None:
        return evaluate()
    if (result := realm.agent.limits.run_briefly(milliseconds / 1000, evaluate)) is None:
        message = f"Script execution timed out after {milliseconds}ms"
        raise CodedError("Error", "ERR_SCRIPT_EXECUTION_TIMEOUT", message)
    return result
