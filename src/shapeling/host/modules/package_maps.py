"""The `exports` and `imports` of a package.

https://nodejs.org/api/esm.html#resolution-algorithm-specification
"""

from __future__ import annotations

import json
import re
from typing import Any, Final

from .files import ModuleError, Package
from .specifiers import URL_SCHEME, unquote

__stops__ = "anywhere"

_EXCLUDED: Final = ""  # What a target of null gives. None means that no condition matched.


class PackageMaps:
    """Each lookup gives a URL relative to the package, or for `imports` perhaps another package."""

    def __init__(self, package: Package, conditions: frozenset[str], importer: str) -> None:
        self._package = package
        self._conditions = conditions
        self._importer = importer  # Such as " imported from main.js", or nothing.

    def exported(self, subpath: str) -> str:
        """PACKAGE_EXPORTS_RESOLVE"""
        exports = self._package.fields["exports"]
        are_paths = {key.startswith(".") for key in exports} if type(exports) is dict else {False}
        if len(are_paths) > 1:
            raise self._invalid_config(
                "\"exports\" cannot contain some keys starting with '.' and some not. The exports "
                "object must either be an object of package subpath keys or an object of main "
                "entry condition name keys only."
            )
        if found := self._look_up(subpath, exports if True in are_paths else {".": exports}):
            return found
        problem = f"Package subpath '{subpath}' is not defined by \"exports\""
        if subpath == ".":
            problem = 'No "exports" main defined'
        message = f"{problem} in {self._package.manifest}{self._importer}"
        raise ModuleError("ERR_PACKAGE_PATH_NOT_EXPORTED", message)

    def imported(self, name: str) -> str | None:
        """PACKAGE_IMPORTS_RESOLVE"""
        imports = self._package.fields.get("imports")
        return self._look_up(name, imports) if isinstance(imports, dict) else None

    def _look_up(self, request: str, table: dict[str, Any]) -> str | None:
        if request in table and "*" not in request and not request.endswith("/"):
            return self._target(table[request], request, None)
        patterns = [key for key in table if key.count("*") == 1]
        for key in sorted(patterns, key=lambda key: (key.index("*"), len(key)), reverse=True):
            head, tail = key.split("*")
            if len(request) >= len(key) and request.startswith(head) and request.endswith(tail):
                return self._target(table[key], key, request[len(head) : len(request) - len(tail)])
        return None

    def _target(self, target: Any, key: str, match: str | None) -> str | None:
        """PACKAGE_TARGET_RESOLVE"""
        if target is None or target == []:
            return _EXCLUDED
        if isinstance(target, str):
            return self._string_target(target, key, match)
        if isinstance(target, list):
            return self._first_target(target, key, match)
        if not isinstance(target, dict):
            raise self._invalid_target(target, key)
        if any(condition.isdecimal() for condition in target):
            raise self._invalid_config('"exports" cannot contain numeric property keys.')
        for condition, choice in target.items():
            if condition == "default" or condition in self._conditions:
                found = self._target(choice, key, match)
                if found is not None:
                    return found
        return None

    def _first_target(self, targets: list[Any], key: str, match: str | None) -> str | None:
        outcome: ModuleError | str | None = None
        for target in targets:
            try:
                found = self._target(target, key, match)
            except ModuleError as error:
                if error.code != "ERR_INVALID_PACKAGE_TARGET":
                    raise
                outcome = error
                continue
            if found:
                return found
            if found is not None:
                outcome = found
        if isinstance(outcome, ModuleError):
            raise outcome
        return outcome

    def _string_target(self, target: str, key: str, match: str | None) -> str:
        if target.startswith("./"):
            if _has_forbidden_segment(target[2:]):
                raise self._invalid_target(target, key)
            if match is not None and _has_forbidden_segment(match):
                message = (
                    f'Invalid module "{key.replace("*", match)}" request is not a valid match in '
                    f'pattern "{key}" for the "{_field(key)}" resolution of '
                    f"{self._package.manifest}{self._importer}"
                )
                raise ModuleError("ERR_INVALID_MODULE_SPECIFIER", message, "TypeError")
        elif (
            _field(key) == "exports" or target.startswith(("../", "/")) or URL_SCHEME.match(target)
        ):
            raise self._invalid_target(target, key)
        return target if match is None else target.replace("*", match)

    def _invalid_target(self, target: Any, key: str) -> ModuleError:
        shown = json.dumps(target if isinstance(target, str) else json.dumps(target))
        what = (
            f"main target {shown} defined" if key == "." else f"target {shown} defined for '{key}'"
        )
        message = (
            f'Invalid "{_field(key)}" {what} in the package config '
            f"{self._package.manifest}{self._importer}"
        )
        if _field(key) == "exports" and not shown.startswith('"./'):
            message += '; targets must start with "./"'
        return ModuleError("ERR_INVALID_PACKAGE_TARGET", message)

    def _invalid_config(self, problem: str) -> ModuleError:
        message = f"Invalid package config {self._package.manifest}. {problem}"
        return ModuleError("ERR_INVALID_PACKAGE_CONFIG", message)


def _field(key: str) -> str:
    return "imports" if key.startswith("#") else "exports"


def _has_forbidden_segment(path: str) -> bool:
    segments = re.split(r"[/\\]", path)
    return any(unquote(each).lower() in (".", "..", "node_modules") for each in segments)
