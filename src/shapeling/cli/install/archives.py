"""Unpacks a package's tarball, and nothing of it outside its folder."""

from __future__ import annotations

import shutil
import tarfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from .lock_file import InstallError, Package, is_plain_path

__stops__ = "never"


def unpack(tarball: IO[bytes], folder: Path, package: Package) -> None:
    """As npm does, it drops the top folder, whatever its name, and makes only regular files."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tarfile.open(fileobj=tarball) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                name = str(PurePosixPath(member.name))
                if not is_plain_path(name):
                    raise InstallError(
                        f"the tarball of {package} has a file outside its folder: {member.name!r}"
                    )
                if inner := name.partition("/")[2]:
                    _write(archive, member, folder / inner)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InstallError(f"the tarball of {package} is damaged: {error}") from None


def _write(archive: tarfile.TarFile, member: tarfile.TarInfo, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o777 if member.mode & 0o111 else 0o666)
    contents = archive.extractfile(member)
    assert contents is not None
    with path.open("wb") as file:
        shutil.copyfileobj(contents, file)
