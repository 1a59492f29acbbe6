"""What a context's scripts may reach. Every binding asks here before it goes outside."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from shapeling.limits.cpython.signals import raise_if_from_handler

from .errors import CodedError

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"
__holds__ = "nothing"

Kind: TypeAlias = Literal["read", "write", "net", "env"]
KINDS: Final[tuple[Kind, ...]] = ("read", "write", "net", "env")
# True grants everything of a kind.
Grant: TypeAlias = bool | Iterable[str | os.PathLike[str]]

MAX_PATH_LENGTH: Final = 32767  # On any system. `realpath` takes quadratic time.
# They show a process's environment, memory and descriptors, and so need every grant.
_PROCESS_FILES: Final = re.compile(r"/proc/\d+(/|$)|/dev/fd/")
# As Node names them in an error's `permission`, and as a message does.
_WORDS: Final = {
    "read": ("FileSystemRead", "read"),
    "write": ("FileSystemWrite", "write"),
    "net": ("Net", "connect to"),
    "env": ("Environment", "read the environment variable"),
}


class Permissions:
    """Any thread may ask. A refusal is a `CodedError` with the code ERR_ACCESS_DENIED."""

    def __init__(
        self,
        grants: Mapping[Kind, Grant],
        *,
        module_root: str | None = None,
        has_flags: bool = False,
    ) -> None:
        """`module_root` is a real path. `has_flags` is for the command line's way to grant."""
        self._grants: dict[Kind, Literal[True] | frozenset[str]] = {
            kind: grant is True or frozenset(normalize_grant(kind, grant))
            for kind, grant in grants.items()
            if grant is not False
        }
        self._is_unbounded = all(map(self.grants_all, KINDS))
        self._module_root = module_root
        self._has_flags = has_flags
        self._cwd: str | None = None

    @classmethod
    def of(cls, realm: Realm) -> Permissions:
        """A realm that was given none has no grant."""
        return realm.data.get(cls) or realm.data.setdefault(cls, cls({}))  # type: ignore[no-any-return]

    @property
    def cwd(self) -> str:
        """Where relative paths start. It is the context's own: `process.chdir` sets it."""
        if self._cwd is None:
            self._cwd = os.getcwd()
        return self._cwd

    @cwd.setter
    def cwd(self, folder: str) -> None:
        self._cwd = folder

    def grants_any(self, kind: Kind) -> bool:
        return bool(self._grants.get(kind))

    def grants_all(self, kind: Kind) -> bool:
        return self._grants.get(kind) is True

    def check_path(self, kind: Literal["read", "write"], path: str, follow: bool = True) -> str:
        """The absolute path to give the system. Without `follow`, a link stands for itself."""
        absolute = os.path.join(self.cwd, path) if path else path
        if path and not self.allows_path(kind, absolute, follow):
            raise self.denial(kind, absolute)
        return absolute

    def allows_path(self, kind: Literal["read", "write"], path: str, follow: bool = True) -> bool:
        granted = self._grants.get(kind, ())
        absolute = os.path.join(self.cwd, path)
        if granted is True:
            return self._is_unbounded or not _PROCESS_FILES.match(real_path(absolute, follow) or "")
        if is_on_other_share(absolute, [*granted, self._module_root or ""]):
            return False
        real = real_path(absolute, follow)
        if real is None or _PROCESS_FILES.match(real):
            return False
        if kind == "read" and self._is_in_package(real):
            return True
        return any(is_inside(real, folder) for folder in granted)

    def leads_to_grant(self, kind: Literal["read", "write"], path: str) -> bool:
        """Whether something under the path is granted, so that the script knows of the path."""
        granted, absolute = (
            self._grants.get(kind, ()),
            os.path.abspath(os.path.join(self.cwd, path)),
        )
        return granted is True or any(is_inside(each, absolute) for each in granted)

    def _is_in_package(self, path: str) -> bool:
        root = self._module_root
        if root is None or not is_inside(path, root):
            return False
        return "node_modules" in path[len(root) :].split(os.sep)

    def check_host(self, host: str, port: int) -> None:
        """`host` is as a URL spells it: in lower case, and in brackets if it is IPv6."""
        granted = self._grants.get("net", ())
        if granted is not True and host not in granted and f"{host}:{port}" not in granted:
            raise self.denial("net", f"{host}:{port}")

    def allows_variable(self, name: str) -> bool:
        granted = self._grants.get("env", ())
        return granted is True or _variable_name(name) in granted

    def environment(self) -> dict[str, str]:
        """A copy of the variables that were granted."""
        return {name: text for name, text in os.environ.items() if self.allows_variable(name)}

    def denial(self, kind: Kind, resource: str) -> CodedError:
        permission, verb = _WORDS[kind]
        remedy = f"--allow-{kind}={resource}" if self._has_flags else f"allow_{kind}=[{resource!r}]"
        message = f"Access denied: the script may not {verb} '{resource}'. Grant it with {remedy}"
        return CodedError(
            "Error", "ERR_ACCESS_DENIED", message, permission=permission, resource=resource
        )


def normalize_grant(kind: Kind, grant: object) -> list[str]:
    """The folders, hosts or variables, in a form that means the same in any process."""
    if isinstance(grant, str | bytes | os.PathLike) or not isinstance(grant, Iterable):
        raise TypeError(f"allow_{kind} must be True or a list, not {type(grant).__name__}")
    entries = []
    for entry in grant:
        if not isinstance(entry, str | os.PathLike):
            raise TypeError(f"allow_{kind} must hold str, not {type(entry).__name__}")
        if not (text := os.fsdecode(entry)):
            raise ValueError(f"allow_{kind} must not hold an empty string")
        normalize = {"net": _host_name, "env": _variable_name}.get(kind, os.path.realpath)
        entries.append(normalize(text))
    return entries


def is_inside(path: str, folder: str) -> bool:
    """Whether a real path is the folder, or under it."""
    return os.path.normcase(os.path.join(path, "")).startswith(
        os.path.normcase(os.path.join(folder, ""))
    )


def is_on_other_share(path: str, folders: Iterable[str]) -> bool:
    """On Windows, merely asking about a path such as //server/share reaches that server."""
    drive = os.path.normcase(os.path.splitdrive(path)[0])
    return len(drive) > 2 and not any(is_inside(folder, drive) for folder in folders)


def real_path(path: str, follow: bool = True) -> str | None:
    """None if it has none that can be relied on."""
    if len(path) > MAX_PATH_LENGTH or "\0" in path:
        return None
    folder, name = os.path.split(path)
    if not follow and name not in ("", ".", ".."):
        real = real_path(folder)
        return real and os.path.join(real, name)
    try:
        return os.path.realpath(path, strict=True)
    except (FileNotFoundError, NotADirectoryError):  # The system gets no further either.
        return os.path.realpath(path)
    except (OSError, ValueError) as error:  # The system may follow links that `realpath` could not.
        raise_if_from_handler(error)
        return None


def _host_name(text: str) -> str:
    from pywhatwgurl import URL

    # Two schemes, since each leaves its own default port out.
    http, https = (URL.parse(f"{scheme}://{text}") for scheme in ("http", "https"))
    if http is None or https is None or http.href != f"http://{http.host}/" or "*" in text:
        raise ValueError(f"{text!r} is not a host, such as example.com or localhost:8080")
    return str(http.host if http.port else https.host)


def _variable_name(name: str) -> str:
    return name.upper() if os.name == "nt" else name
