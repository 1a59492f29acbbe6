"""https://nodejs.org/api/module.html#customization-hooks: the loader's side of `registerHooks`.

`node/lib/module/hooks.js` runs the chains. At their ends are the loader's own steps, so a hook
reaches no file that `import` would not.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.objects import invoke
from shapeling.syntax.source import Source
from shapeling.unicode.utf16 import from_utf16, to_utf16

from .files import ModuleError
from .finder import ResolvedModule
from .specifiers import url_to_path

if TYPE_CHECKING:
    from .loader import NodeLoader

__stops__ = "anywhere"

_FORMATS: Final = ("commonjs", "json", "module")


class Hooks:
    def __init__(self, loader: NodeLoader, chains: JSObject) -> None:
        self._loader = loader
        self._finder = loader.finder
        self._chains = chains

    def _ask(self, name: str, *arguments: Value) -> Value:
        return invoke(self._loader.realm, self._chains, name, *arguments)

    def for_import(self, specifier: str, referrer: ResolvedModule | None) -> ResolvedModule:
        parent_url = to_utf16(referrer.url) if referrer else undefined
        return self.module_at(from_utf16(to_string(self._ask("forImport", specifier, parent_url))))

    def for_require(self, request: str, parent: Value, is_main: bool) -> str:
        url = from_utf16(to_string(self._ask("forRequire", request, parent, is_main)))
        with self._loader.throwing():
            return self.module_at(url).key

    def module_at(self, url: str) -> ResolvedModule:
        """If there is none, it is one whose text a load hook is to give."""
        try:
            return self._finder.known.get(url) or self._finder.for_import(url, None)
        except ModuleError as error:
            if error.code not in ("ERR_MODULE_NOT_FOUND", "ERR_UNSUPPORTED_ESM_URL_SCHEME"):
                raise
        return self._finder.known.setdefault(url, ResolvedModule(url, None))

    def load(self, found: ResolvedModule, kind: str) -> None:
        """Gives the module the text and the format that the hooks make, if they differ."""
        if found.format == "builtin":
            return
        found.replacement = None
        made = self._ask("load", to_utf16(found.url), found.format or undefined, kind)
        if isinstance(made, JSObject):
            found.replacement = Source(to_string(made.get("text")), found.key)
            if (format := to_string(made.get("format"))) in _FORMATS:
                found.format = format

    def resolve_plainly(self, specifier: str, parent_url: str | None) -> ResolvedModule:
        """The last step of the chain for `import`."""
        referrer = self._finder.known.get(parent_url or "")
        if parent_url and parent_url.startswith("file:"):
            path = url_to_path(parent_url, "")
            referrer = ResolvedModule(path, None, path)
        return self._finder.for_import(specifier, referrer)
