"""https://docs.npmjs.com/cli/configuring-npm/package-lock-json: what goes where."""

from __future__ import annotations

import json
import platform
import re
from collections.abc import Iterator, Mapping, Set
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, Final, NamedTuple

from shapeling.host.node.machine import architecture, system

__stops__ = "never"

_LOCK_FILES: Final = ("npm-shrinkwrap.json", "package-lock.json")
_DEPENDENCY_FIELDS: Final = ("dependencies", "devDependencies", "optionalDependencies")
_NAME: Final = r"(?!\.\.?(?:/|$))[^/\\:\0]+"  # One step of a path, which stays in its folder.
_PLACE: Final = re.compile(rf"((?:{_NAME}/)*node_modules)/((?:@{_NAME}/)?{_NAME})")


class InstallError(Exception):
    """Why nothing can be installed."""


class Package(NamedTuple):
    path: str  # From the project's folder, such as "node_modules/a/node_modules/b".
    siblings: str  # The node_modules that it is in.
    name: str
    version: str
    address: str | None
    integrity: str | None
    link: str | None  # The folder that it stands for, if it is only a link.
    commands: Mapping[str, str]
    is_optional: bool

    @property
    def home(self) -> str:
        """The outermost node_modules that it is in. A workspace can have its own."""
        steps = self.path.split("/")
        return "/".join(steps[: steps.index("node_modules") + 1])

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"


def is_plain_path(path: str) -> bool:
    """Whether a relative path stays inside its folder, on any system."""
    return re.fullmatch(rf"(?:{_NAME}/)*{_NAME}", path) is not None


def read_packages(project: Path, omitted: Set[str]) -> list[Package]:
    """`omitted` has any of "dev", "optional" and "peer"."""
    file = next(filter(Path.is_file, (project / name for name in _LOCK_FILES)), None)
    if file is None:
        raise InstallError(
            f"there is no package-lock.json in {project}. Make one where there is Node, with"
            " `npm install --package-lock-only`"
        )
    lock = _read_json(file)
    try:
        entries = lock.get("packages") or dict(_flatten(lock.get("dependencies", {}), ""))
        if (project / "package.json").is_file():
            _check_agreement(_read_json(project / "package.json"), entries, file.name)
        return list(_select(entries, omitted))
    except (AttributeError, TypeError) as error:
        raise InstallError(f"{file} is not a lock file as npm writes them ({error})") from None


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except ValueError as error:
        raise InstallError(f"{file} is not valid JSON: {error}") from None


def _flatten(dependencies: Mapping[str, Any], parent: str) -> Iterator[tuple[str, Any]]:
    """The nested entries of the first format, as the later ones have them."""
    for name, entry in dependencies.items():
        path, version = f"{parent}node_modules/{name}", entry.get("version", "")
        entry = {**entry, "inBundle": entry.get("bundled")}
        if alias := re.fullmatch(r"npm:(.+)@(.+)", version):
            entry.update(name=alias[1], version=alias[2])
        elif version.startswith("file:") and "integrity" not in entry:
            entry.update(link=True, resolved=version.removeprefix("file:"))
        elif ":" in version:
            entry.setdefault("resolved", version)
        yield path, entry
        yield from _flatten(entry.get("dependencies", {}), f"{path}/")


def _check_agreement(manifest: Mapping[str, Any], entries: Mapping[str, Any], lock: str) -> None:
    locked = {
        name: spec
        for field in _DEPENDENCY_FIELDS
        for name, spec in entries.get("", {}).get(field, {}).items()
    }
    wanted = {
        name: spec for field in _DEPENDENCY_FIELDS for name, spec in manifest.get(field, {}).items()
    }
    for name, spec in wanted.items():
        entry = entries.get(f"node_modules/{name}")
        is_missing = entry is None and name not in manifest.get("optionalDependencies", ())
        if is_missing or spec not in (locked.get(name, spec), entry and entry.get("version")):
            raise InstallError(
                f"package.json asks for {name}@{spec}, which {lock} does not have. Bring it up to"
                " date with `npm install --package-lock-only`"
            )


def _select(entries: Mapping[str, Any], omitted: Set[str]) -> Iterator[Package]:
    left_out: list[str] = []
    for path, entry in sorted(entries.items()):
        if "node_modules" not in path.split("/"):
            continue  # The project itself, or a workspace.
        package = _package(path, entry)
        is_omitted = any(map(entry.get, omitted)) or (
            entry.get("devOptional") and {"dev", "optional"} <= omitted
        )
        if entry.get("inBundle") or entry.get("extraneous") or path.startswith(tuple(left_out)):
            continue
        if not is_omitted and (misfit := _misfit(entry)) and not package.is_optional:
            raise InstallError(f"{package} is only for {misfit}")
        if is_omitted or misfit:
            left_out.append(f"{path}/")
        else:
            yield package


def _package(path: str, entry: Mapping[str, Any]) -> Package:
    if (place := _PLACE.fullmatch(path)) is None:
        raise InstallError(f"the lock file puts a package outside node_modules, at {path!r}")
    commands = {name: str(PurePosixPath(file)) for name, file in entry.get("bin", {}).items()}
    return Package(
        path=path,
        siblings=place[1],
        name=entry.get("name", place[2]),
        version=entry.get("version", ""),
        address=entry.get("resolved") or None,
        integrity=entry.get("integrity"),
        link=entry.get("resolved") if entry.get("link") else None,
        commands={
            name: file
            for name, file in commands.items()
            if re.fullmatch(_NAME, name) and is_plain_path(file)
        },
        is_optional=bool(entry.get("optional") or entry.get("devOptional")),
    )


@cache
def _libc() -> str:
    return "glibc" if platform.libc_ver()[0] == "glibc" else "musl"


def _misfit(entry: Mapping[str, Any]) -> str | None:
    """The platforms that a package is for, if this is not among them."""
    for field, ours in (("os", system()), ("cpu", architecture()), ("libc", _libc())):
        listed = entry.get(field, [])
        names = [listed] if isinstance(listed, str) else listed
        allowed = [name for name in names if not name.startswith("!")]
        if f"!{ours}" in names or (allowed and ours not in allowed and "any" not in allowed):
            return f"{field} {', '.join(names)}, and this is {ours}"
    return None
