"""`require` and `import`, as in Node. The machinery is imported when it is first needed."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from shapeling.runtime.modules import defer_module_loader, module_loader
from shapeling.runtime.operations.objects import invoke

if TYPE_CHECKING:
    from shapeling.objects.function import JSCallable
    from shapeling.objects.values import Value
    from shapeling.runtime.coroutines.promises import JSPromise
    from shapeling.runtime.realm import Realm
    from shapeling.syntax.source import Source

    from .loader import NodeLoader

__stops__ = "anywhere"

# It gets a module's name, and returns its text, or None to leave it to Node's rules.
Hook = Callable[[str], str | None]


class Settings(NamedTuple):
    root: str | None  # A real path.
    base: str  # The folder of code that is in no file.
    hook: Hook | None
    conditions: frozenset[str]


def install(
    realm: Realm,
    root: str | os.PathLike[str] | None = None,
    hook: Hook | None = None,
    *,
    base: str | os.PathLike[str] | None = None,
    conditions: Iterable[str] | None = None,
) -> str | None:
    """Without a root, no file is read. Returns the root's real path."""
    if isinstance(conditions, str):
        raise TypeError("conditions must be a collection of names, not a str")
    folder = None if root is None else os.path.realpath(root)
    if folder is not None and not os.path.isdir(folder):
        raise NotADirectoryError(errno.ENOTDIR, "module_root is not a directory", folder)
    start = (folder or os.sep) if base is None else os.path.realpath(base)
    names = frozenset(("node",) if conditions is None else conditions)
    defer_module_loader(realm, partial(_create_loader, Settings(folder, start, hook, names)))
    return folder


def require(realm: Realm, specifier: str) -> Value:
    return invoke(realm, _loader(realm).commonjs.outsider, "require", specifier)


def create_require(realm: Realm) -> JSCallable:
    """A `require` function for code that is in no file."""
    commonjs = _loader(realm).commonjs
    return commonjs.create_require(commonjs.outsider)


def import_module(realm: Realm, specifier: str) -> JSPromise:
    """A promise of the module's namespace."""
    return _loader(realm).import_module(specifier)


def run_main(realm: Realm, path: str, source: Source | None = None) -> JSPromise:
    """Run a file, or else `source`, as the main module. The promise settles when it has run."""
    return _loader(realm).run_main(path, source)


def _create_loader(settings: Settings, realm: Realm) -> NodeLoader:
    from .loader import NodeLoader

    return NodeLoader(realm, settings)


def _loader(realm: Realm) -> NodeLoader:
    return module_loader(realm)  # type: ignore[return-value]
