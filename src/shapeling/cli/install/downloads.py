"""Gets each package's tarball, and checks it against the hash in the lock file."""

from __future__ import annotations

import base64
import hashlib
import ssl
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path
from typing import IO, Final
from urllib.error import HTTPError, URLError
from urllib.parse import unquote_to_bytes, urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener, getproxies

from .lock_file import InstallError, Package
from .npm_config import NpmConfig

__stops__ = "never"

MAX_TARBALL_SIZE: Final = 1 << 30
_ALGORITHMS: Final = ("sha512", "sha384", "sha256", "sha1")  # The strongest first.
_PAUSES: Final = (0, 0.25, 1)  # In seconds, before each attempt.
_TIMEOUT: Final = 30


class Unavailable(InstallError):
    """No server would give it."""


class Downloader:
    def __init__(self, project: Path, config: NpmConfig) -> None:
        self._project = project
        self._config = config
        self._unreachable: set[str] = set()  # Hosts.
        self.is_cancelled = False
        context = ssl.create_default_context(cafile=config.get("cafile"))
        if config.get("strict-ssl") == "false":
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        proxy = config.get("https-proxy") or config.get("proxy")
        proxies = {"http": proxy, "https": proxy} if proxy else getproxies()
        self._opener = build_opener(HTTPSHandler(context=context), ProxyHandler(proxies))

    @contextmanager
    def fetch(self, package: Package) -> Iterator[IO[bytes]]:
        is_local = (package.address or "").startswith("file:")
        local = self._project / (package.address or "").removeprefix("file:")
        with local.open("rb") if is_local else tempfile.TemporaryFile() as file:
            urls = [] if is_local else self._addresses(package)
            algorithm, digests = _read_integrity(package)
            if urls:
                self._download(package, urls, file)
            file.seek(0)
            found = base64.b64encode(hashlib.file_digest(file, algorithm).digest()).decode()
            if found not in digests:
                raise InstallError(
                    f"the tarball of {package} fails its integrity check: the lock file has"
                    f" {package.integrity}, but it is {algorithm}-{found}"
                )
            file.seek(0)
            yield file

    def _addresses(self, package: Package) -> list[str]:
        """The lock file's, and then that in the user's registry, which may be the only way out."""
        urls = [package.address] if package.address else []
        if urls and not urls[0].startswith(("http://", "https://")):
            raise InstallError(
                f"{package.name} is not a tarball, but {_public(urls[0])}: install it with npm"
            )
        file = f"{package.name}/-/{package.name.rpartition('/')[2]}-{package.version}.tgz"
        replacing = self._config.get("replace-registry-host")
        is_from_registry = not urls or (urls[0].endswith(file) and replacing != "never")
        if is_from_registry and (registry := self._config.registry_for(package.name)):
            urls = [*urls * (replacing != "always"), f"{registry.rstrip('/')}/{file}"]
        if not urls:
            raise InstallError(
                f"the lock file has no address for {package}, and no registry is configured:"
                " put registry=URL in .npmrc, or set npm_config_registry"
            )
        return list(dict.fromkeys(urls))

    def _download(self, package: Package, urls: list[str], file: IO[bytes]) -> None:
        """A server's refusal is final. Only the last address is tried more than once."""
        *others, last = urls
        attempts = [(url, 0.0) for url in others if urlsplit(url).netloc not in self._unreachable]
        problem = ""
        for url, pause in [*attempts, *((last, pause) for pause in _PAUSES)]:
            if self.is_cancelled:
                break
            time.sleep(pause)
            try:
                return self._transfer(url, file)
            except HTTPError as error:
                error.close()
                problem = f"the server answered {error.code} {error.reason}"
                if error.code < 500 and error.code != 429:
                    break
            except (OSError, HTTPException, ValueError) as error:
                self._unreachable.add(urlsplit(url).netloc)
                problem = str(error.reason if isinstance(error, URLError) else error)
        raise Unavailable(f"cannot download {package} from {_public(url)}: {problem}")

    def _transfer(self, url: str, file: IO[bytes]) -> None:
        request = Request(_public(url), headers={"User-Agent": "shapeling"})
        if authorization := self._config.authorization_for(url) or _credentials_in(url):
            request.add_unredirected_header("Authorization", authorization)
        file.seek(0)
        file.truncate()
        with self._opener.open(request, timeout=_TIMEOUT) as response:
            while not self.is_cancelled and (chunk := response.read1(1 << 16)):
                if file.write(chunk) and file.tell() > MAX_TARBALL_SIZE:
                    raise InstallError(f"{_public(url)} is larger than 1 GiB")
            if response.length:
                raise HTTPException("the connection closed too soon")


def _read_integrity(package: Package) -> tuple[str, set[str]]:
    """https://www.w3.org/TR/sri/#integrity-metadata-description"""
    hashes = [each.partition("?")[0].partition("-") for each in (package.integrity or "").split()]
    for algorithm in _ALGORITHMS:
        if digests := {digest for name, _, digest in hashes if name == algorithm}:
            return algorithm, digests
    raise InstallError(
        f"the lock file has no integrity hash for {package}, so it cannot be checked"
    )


def _public(url: str) -> str:
    """Without a user's name and password."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def _credentials_in(url: str) -> str | None:
    user = urlsplit(url).netloc.rpartition("@")[0]
    return f"Basic {base64.b64encode(unquote_to_bytes(user)).decode()}" if user else None
