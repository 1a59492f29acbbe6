"""Makes compiled code fit for the host's library, as `runtime/sites/originals.py` describes."""

from __future__ import annotations

from types import CodeType

from shapeling.objects.caches import INDEX_PREFIX
from shapeling.runtime.sites.originals import OriginalLoadSite
from shapeling.runtime.sites.properties import LoadSite

from .output import Compiled, Link

__stops__ = "anywhere"


def for_library(compiled: Compiled) -> Compiled:
    links = {
        name: Link(OriginalLoadSite if make is LoadSite else make, arguments)
        for name, (make, arguments) in compiled.links.items()
    }
    return compiled._replace(code=_with_own_caches(compiled.code), links=links)


def _with_own_caches(code: CodeType) -> CodeType:
    names = map(_own_name, code.co_names)
    constants = (
        _with_own_caches(each) if type(each) is CodeType else each for each in code.co_consts
    )
    return code.replace(co_names=tuple(names), co_consts=tuple(constants))


def _own_name(name: str) -> str:
    for lead in ("", INDEX_PREFIX):
        if name.startswith(usual := lead + LoadSite.prefix):
            return lead + OriginalLoadSite.prefix + name.removeprefix(usual)
    return name
