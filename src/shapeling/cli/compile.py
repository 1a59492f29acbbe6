"""`shapeling compile`: fills the code cache with what running some files would look for."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path
from typing import Final

from shapeling import Context, host
from shapeling.compiler.ahead_of_time import AheadOfTimeCompiler
from shapeling.compiler.cache.code_cache import code_cache
from shapeling.compiler.cache.shared_folder import CacheError, SharedFolder
from shapeling.embed.realms import create_realm
from shapeling.host.modules import Settings
from shapeling.host.modules.files import ModuleError
from shapeling.host.modules.finder import Finder
from shapeling.host.registry import NODE_MODULES, PREFIXED_NODE_MODULES, WEB_GLOBALS
from shapeling.limits.cpython.entry import enter
from shapeling.syntax.source import Goal, ParseError, Source
from shapeling.unicode.utf16 import from_utf16
from shapeling.wasm.ahead_of_time import compile_ahead_of_time
from shapeling.wasm.errors import CompileError

from .files import read_bytes, read_source
from .output import Output
from .status import FAILURE, SUCCESS, UsageError
from .walking import Walker

__stops__ = "in calls"

# By a file's format, what the loader tries, in order.
_GOALS: Final[dict[str | None, tuple[Goal, ...]]] = {
    None: ("commonjs", "module"),
    "commonjs": ("commonjs",),
    "module": ("module",),
}
_USES_MODULES: Final = re.compile(r"\b(?:require\s*\(|exports\b)")
_LOOKS_FOR_MODULES: Final = re.compile(r"\btypeof[\s(]+(?:module|exports|require|define)\b")


def compile_paths(options: Namespace) -> int:
    for path in options.paths:
        try:
            os.stat(path)
        except OSError as error:
            raise UsageError(f"cannot read {path}: {error.strerror}") from None
    output = Output()
    try:
        return _Compilation(output, options.script).run(options.paths)
    except CacheError as error:
        output.print(f"shapeling: {error}", "stderr")
        return FAILURE
    finally:
        if output.progress is not None:
            output.progress.stop()


class _Compilation:
    def __init__(self, output: Output, all_as_scripts: bool) -> None:
        self._output = output
        self._all_as_scripts = all_as_scripts
        self._folder = SharedFolder()
        self._compiler = AheadOfTimeCompiler(create_realm(), self._folder)
        self._compiled = self._skipped = self._failed = 0

    def run(self, paths: list[str]) -> int:
        _try_out_library()
        walker = Walker(self._warn, self._give_up)
        # Files go first, since one that is named is compiled in more ways.
        for path in sorted(paths, key=os.path.isdir):
            if os.path.isdir(path):
                for each in walker.files_in(path):
                    self._add(each, is_named=False)
            elif walker.is_new(path):
                self._add(path, is_named=True)
        for path in _library_files():
            enter(self._compile, read_source(path), ("commonjs",), False)
        self._finish_folder()
        self._output.print(self._summary())
        return FAILURE if self._failed else SUCCESS

    def _add(self, path: str, is_named: bool) -> None:
        try:
            if path.endswith(".wasm"):
                enter(compile_ahead_of_time, read_bytes(path), self._folder)
            else:
                source = read_source(os.path.join(os.curdir, path) if path == "-" else path)
                as_script = self._all_as_scripts or _may_be_a_script(path, source, is_named)
                enter(self._compile, source, _module_goals(path), as_script)
        except CompileError as error:
            problem = f"{path}: CompileError: {error}"
        except ParseError as error:
            line, column = error.source.locate(error.offset)
            problem = f"{path}:{line}:{column}: SyntaxError: {from_utf16(error.message)}"
        except RecursionError:
            problem = f"{path} is nested too deeply"
        except ModuleError as error:
            problem = f"{path}: {error}"
        except UsageError as error:
            problem = str(error)
        else:
            self._compiled += 1
            return
        self._give_up(path, problem, is_named)

    def _compile(self, source: Source, goals: tuple[Goal, ...], as_script: bool) -> None:
        """Raises the error of the reading that got furthest, if none is good."""
        errors: dict[Goal, ParseError] = {}

        def attempt(goal: Goal) -> bool:
            try:
                self._compiler.compile(source, goal)
            except ParseError as error:
                errors[goal] = error.with_traceback(None)  # Its frames hold a part of the tree.
            return goal not in errors

        progress = self._output.progress
        with progress.loading(source) if progress else nullcontext():
            if is_module := any(map(attempt, goals)):
                for goal, error in errors.items():
                    self._compiler.keep_failure(error, goal)
            is_script = as_script and attempt("script")
        if not (is_module or is_script):
            raise max(errors.values(), key=lambda error: error.offset)

    def _warn(self, message: str) -> None:
        self._output.print(f"shapeling: warning: {message}", "stderr")

    def _give_up(self, path: str, message: str, is_named: bool = False) -> None:
        """Packages are full of files that nothing loads, and that their users cannot mend."""
        if not is_named and "node_modules" in Path(path).absolute().parts:
            self._skipped += 1
            self._warn(message)
        else:
            self._failed += 1
            self._output.print(f"shapeling: {message}", "stderr")

    def _finish_folder(self) -> None:
        folder = self._folder
        folder.share_the_rest()
        if removed := folder.trim():
            self._warn(f"removed {_count(removed, 'older file')} from {folder.path} to make room")
        if not folder.open_to_all():
            self._warn(f"{folder.path} stays closed to other users, as it has other files in it")

    def _summary(self) -> str:
        folder = self._folder
        return (
            f"Compiled {_count(self._compiled, 'file')} and the host's library "
            f"into {folder.path} ({folder.size / 2**20:.1f} MB)"
            + (f"; skipped {self._skipped:,}" if self._skipped else "")
            + (f"; failed on {self._failed:,}" if self._failed else "")
        )


def _module_goals(path: str) -> tuple[Goal, ...]:
    real = os.path.realpath(path)
    root = Path(real).anchor
    format = Finder(Settings(root, root, None, frozenset()), ()).file(real).format
    if format not in _GOALS:
        raise UsageError(f"{path} is JSON, which has no code to compile")
    return _GOALS[format]


def _may_be_a_script(path: str, source: Source, is_named: bool) -> bool:
    """A bundle asks whether there is a module system before it uses one."""
    if path.endswith((".cjs", ".mjs")):
        return False
    text = source.text
    return is_named or not _USES_MODULES.search(text) or bool(_LOOKS_FOR_MODULES.search(text))


def _try_out_library() -> None:
    """Parts of it get hot as it loads, and only a run can tell what code those need."""
    with Context(node=True, console=lambda *_: None) as context:
        for name in sorted(NODE_MODULES | PREFIXED_NODE_MODULES):
            context.require(f"node:{name}")
        context.eval(f"void [{', '.join(WEB_GLOBALS)}]")
    code_cache.save_all()


def _library_files() -> list[str]:
    return sorted(map(str, Path(host.__file__).parent.glob("*/lib/**/*.js")))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
