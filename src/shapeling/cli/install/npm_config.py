"""https://docs.npmjs.com/cli/configuring-npm/npmrc: the user's registries and credentials."""

from __future__ import annotations

import base64
import os
import re
from pathlib import Path
from typing import Final

from .lock_file import InstallError

__stops__ = "never"

_PREFIX: Final = "npm_config_"
_SETTING: Final = re.compile(r"^[ \t]*([^#;=\s][^=\n]*?)[ \t]*=[ \t]*(.*?)\s*$", re.MULTILINE)


class NpmConfig:
    """The environment goes before the project's file, that before the user's, and so on."""

    def __init__(self, project: Path) -> None:
        self._settings = {
            _key_of(name): value
            for name, value in os.environ.items()
            if name.lower().startswith(_PREFIX) and value
        }
        self._add(project / ".npmrc")
        self._add(Path(os.path.expanduser(self.get("userconfig") or "~/.npmrc")))
        if shared := self.get("globalconfig"):
            self._add(Path(shared))

    def _add(self, file: Path) -> None:
        try:
            text = file.read_text(encoding="utf-8-sig") if file.is_file() else ""
        except UnicodeError:
            raise InstallError(f"{file} is not UTF-8 text") from None
        found = {_expand(key): _expand(_unquote(value)) for key, value in _SETTING.findall(text)}
        self._settings = {**found, **self._settings}

    def get(self, key: str) -> str | None:
        return self._settings.get(key)

    def omitted_kinds(self) -> set[str]:
        usual = "dev" if os.environ.get("NODE_ENV") == "production" else ""
        return set((self.get("omit") or usual).split())

    def registry_for(self, name: str) -> str | None:
        return self.get(f"{name.partition('/')[0]}:registry") or self.get("registry")

    def authorization_for(self, url: str) -> str | None:
        """Credentials go only to the host, and under the path, that they are written for."""
        place = url.partition(":")[2]
        while (place := place.rpartition("/")[0]).startswith("//"):
            for scope in (f"{place}/", place):
                if token := self.get(f"{scope}:_authToken"):
                    return f"Bearer {token}"
                if encoded := self.get(f"{scope}:_auth"):
                    return f"Basic {encoded}"
                if (user := self.get(f"{scope}:username")) and (
                    password := self.get(f"{scope}:_password")
                ):
                    pair = f"{user}:".encode() + base64.b64decode(password)
                    return f"Basic {base64.b64encode(pair).decode()}"
        return None


def _key_of(variable: str) -> str:
    key = variable[len(_PREFIX) :]
    return key if key.startswith("//") else key.lower().replace("_", "-")


def _unquote(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] in "'\"":
        return value[1:-1]
    return re.split(r"[;#]", value)[0].rstrip()


def _expand(text: str) -> str:
    return re.sub(r"\$\{(\w+)\??\}", lambda found: os.environ.get(found[1], ""), text)
