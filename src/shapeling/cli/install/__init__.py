"""`shapeling install`: what `npm ci --ignore-scripts` does, with no Node."""

from __future__ import annotations

import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final, TypeVar

from ..output import is_terminal
from ..status import FAILURE, SUCCESS
from .archives import unpack
from .downloads import Downloader, Unavailable
from .lock_file import InstallError, Package, read_packages
from .npm_config import NpmConfig

__stops__ = "never"

T = TypeVar("T")

_DOWNLOADS_AT_ONCE: Final = 8


def install(options: Namespace) -> int:
    project = Path(options.folder).resolve()
    try:
        config = NpmConfig(project)
        packages = read_packages(project, {*options.omit} or config.omitted_kinds())
        # All is made ready beside the old folders, which are touched only at the very end.
        with tempfile.TemporaryDirectory(prefix=".node_modules-", dir=project) as scratch:
            fresh = Path(scratch, "new")
            installed = _fill(fresh, packages, Downloader(project, config))
            _link(project, fresh, installed)
            homes = {"node_modules", *(package.home for package in installed)}
            _swap_in(project, fresh, Path(scratch, "old"), sorted(homes))
    except (InstallError, OSError) as error:
        print(f"shapeling: {error}\nNothing was changed.", file=sys.stderr)
        return FAILURE
    print(f"Installed {len(installed):,} package{'s' * (len(installed) != 1)} in {project}")
    return SUCCESS


def _fill(fresh: Path, packages: Sequence[Package], downloader: Downloader) -> list[Package]:
    """Those that are there afterwards."""

    def add(package: Package) -> Package | None:
        if package.link is None:
            try:
                with downloader.fetch(package) as archive:
                    unpack(archive, fresh / package.path, package)
            except Unavailable as error:
                if not package.is_optional:
                    raise
                print(f"shapeling: left out what is optional: {error}", file=sys.stderr)
                return None
        return package

    pool = ThreadPoolExecutor(_DOWNLOADS_AT_ONCE)
    try:
        jobs = [pool.submit(add, package) for package in packages]
        with closing(_with_progress(as_completed(jobs), len(jobs))) as finished:
            for job in finished:
                job.result()
        return [package for job in jobs if (package := job.result())]
    finally:
        downloader.is_cancelled = True
        pool.shutdown(cancel_futures=True)


def _with_progress(jobs: Iterable[T], total: int) -> Generator[T, None, None]:
    if not is_terminal("stderr") or os.environ.get("TERM") == "dumb":
        yield from jobs
        return
    from prompt_toolkit.input import DummyInput
    from prompt_toolkit.shortcuts import ProgressBar

    with ProgressBar(input=DummyInput()) as bar:
        yield from bar(jobs, label="Installing", total=total, remove_when_done=True)


def _link(project: Path, fresh: Path, packages: Sequence[Package]) -> None:
    """Links come last, so that nothing is ever written through one."""
    links: dict[Path, Path] = {}
    for package in packages:
        place = Path(package.path)
        if package.link is not None:
            links[place] = Path(package.link)
        for name, file in package.commands.items():
            if os.name != "nt" and (fresh / place / file).is_file():
                (fresh / place / file).chmod(0o755)
                links.setdefault(Path(package.siblings, ".bin", name), place / file)
    for place in links:
        (fresh / place).parent.mkdir(parents=True, exist_ok=True)
    for place, target in links.items():
        (fresh / place).symlink_to(os.path.relpath(project / target, project / place.parent), True)


def _swap_in(project: Path, fresh: Path, old: Path, homes: Sequence[str]) -> None:
    """If one cannot be moved, those before it are moved back."""
    with ExitStack() as undoing:

        def move(source: Path, target: Path) -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            undoing.callback(target.rename, source)

        for home in homes:
            if not (project / home).parent.resolve().is_relative_to(project):
                raise InstallError(f"{home} leads out of {project}")
            (fresh / home).mkdir(parents=True, exist_ok=True)
            if os.path.lexists(project / home):
                move(project / home, old / home)
            move(fresh / home, project / home)
        undoing.pop_all()
