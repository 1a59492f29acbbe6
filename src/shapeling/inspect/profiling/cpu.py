"""Chrome's `.cpuprofile` format, which is the Profile type of the DevTools protocol.

https://chromedevtools.github.io/devtools-protocol/tot/Profiler/#type-Profile
"""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from shapeling.host.modules.specifiers import path_to_url
from shapeling.runtime.errors.call_sites import locate
from shapeling.unicode.utf16 import from_utf16

from .sampler import Callee, Sampler, WasmFunction

if TYPE_CHECKING:
    from shapeling.embed.context import Context

__stops__ = "never"
__holds__ = "nothing"


@contextmanager
def cpu_profile(context: Context, path: str | os.PathLike[str]) -> Iterator[None]:
    """Sample what the context runs during the `with` block, in any thread.

    The file is written however the block ends. Chrome's DevTools and speedscope open it.
    """
    sampler = Sampler(context._open_bridge().realm.agent.limits)
    path = os.path.abspath(path)
    with open(path, "a"):  # A bad path is found before a long run, and an old profile stays whole.
        pass
    sampler.start()
    try:
        yield
    finally:
        if sampler.stop():
            text = json.dumps(_profile(sampler), separators=(",", ":"))
            with open(path, "w", encoding="ascii") as file:
                file.write(text)


def _profile(sampler: Sampler) -> dict[str, Any]:
    hits, scripts = Counter(sampler.samples), _ScriptIds()
    frame_of = cache(lambda callee: _call_frame(callee, scripts))
    nodes: list[Any] = [{"id": 1, "callFrame": frame_of("(root)"), "hitCount": 0, "children": []}]
    for (parent, callee), number in sampler.nodes.items():
        frame = frame_of(callee)
        nodes.append(
            {"id": number + 1, "callFrame": frame, "hitCount": hits[number], "children": []}
        )
        nodes[parent]["children"].append(number + 1)
    times = [round(each * 1e6) for each in sampler.times]
    # Tools give a sample the time until the next. But a long wait for a turn ends in what caused
    # it, such as a regular expression, so each sample is dated from the one before.
    starts = [times[0], *times[:-1]]
    return {
        "nodes": nodes,
        "startTime": times[0],
        "endTime": times[-1],
        "samples": [number + 1 for number in sampler.samples],
        "timeDeltas": [later - earlier for earlier, later in pairwise(starts)],
    }


class _ScriptIds(dict[str, str]):
    def __missing__(self, url: str) -> str:
        return self.setdefault(url, str(len(self) + 1) if url else "0")


def _call_frame(callee: Callee, scripts: _ScriptIds) -> dict[str, Any]:
    name, url, line, column = callee, "", 0, 0
    if isinstance(callee, WasmFunction):
        name, url, line, column = callee.name, from_utf16(callee.url), 1, 1
    elif not isinstance(callee, str):
        script, start, maps = callee.script, callee.literal.start, callee.realm.source_maps
        name, url = callee.debug_name, script.source_url or script.name
        line, column = locate(script, start)
        if maps is not None and (original := maps.original(script, start)) is not None:
            name, (url, line, column) = maps.original_name(callee) or name, original
        url = from_utf16(url)
        url = path_to_url(url) if os.path.isabs(url) else url
    return {
        "functionName": from_utf16(str(name)),
        "scriptId": scripts[url],
        "url": url,
        "lineNumber": line - 1,
        "columnNumber": column - 1,
    }
