"""Turns a context's options into the host that its scripts see."""

from __future__ import annotations

import codecs
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from shapeling.host import Sink
from shapeling.host.node import install_node
from shapeling.host.permissions import KINDS, Grant, Permissions
from shapeling.host.process import Process
from shapeling.runtime.realm import Realm

from .arguments import type_name
from .console import print_text

if TYPE_CHECKING:
    from shapeling.host.source_maps import SourceMaps

__stops__ = "in calls"


def check_env(env: object) -> dict[str, str]:
    if env is None:
        return {}
    if not isinstance(env, Mapping):
        raise TypeError(f"env must be a mapping, not {type_name(env)}")
    for name, value in env.items():
        if not (isinstance(name, str) and isinstance(value, str)):
            raise TypeError(f"env must map str to str, but env[{name!r}] is {type_name(value)}")
    return dict(env)


def grant(realm: Realm, grants: tuple[Grant | None, ...], root: str | None) -> None:
    """The grants are in the order of `KINDS`."""
    given = {kind: each for kind, each in zip(KINDS, grants, strict=True) if each is not None}
    permissions = realm.data[Permissions] = Permissions(given, module_root=root)
    # Relative grants start in Python's folder. Without any, its name is not a script's to know.
    has_files = permissions.grants_any("read") or permissions.grants_any("write")
    permissions.cwd = os.getcwd() if has_files else root or os.path.abspath(os.sep)


def add_node(realm: Realm, sink: Sink | None, env: dict[str, str], with_globals: bool) -> None:
    output = _StandardOutput(sink, realm.agent.limits.call_host)
    install_node(realm, Process(output, env), with_globals)


def follow_source_maps(realm: Realm, root: str | None) -> SourceMaps:
    import logging

    from shapeling.host.source_maps import SourceMaps

    warn = partial(realm.agent.limits.call_host, logging.getLogger("shapeling").warning, "%s")
    maps = realm.source_maps = SourceMaps(realm, root, warn)
    return maps


class _StandardOutput:
    """`process.stdout` and `stderr`. Each write is a message to the sink, if there is one."""

    def __init__(self, sink: Sink | None, call_host: Callable[..., Any]) -> None:
        self._sink = sink
        self._call_host = call_host
        self._decoders: dict[int, codecs.IncrementalDecoder] = {}

    def __call__(self, descriptor: int, data: bytes) -> None:
        if descriptor not in self._decoders:
            self._decoders[descriptor] = codecs.getincrementaldecoder("utf-8")("replace")
        level = "error" if descriptor == 2 else "log"
        if not (text := self._decoders[descriptor].decode(data)):
            return
        if self._sink is None:
            self._call_host(print_text, level, text)
        else:
            self._sink(level, text.removesuffix("\n"))
