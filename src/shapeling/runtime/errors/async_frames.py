"""The `async` frames of a stack trace: who waits for the promise that the running job will settle.

As in V8 nothing is recorded for them. They are found by following promises' reactions.

https://v8.dev/docs/stack-trace-api#async-stack-traces
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from .call_sites import AsyncCallSite, CallSite

__stops__ = "anywhere"

# A chain may be a cycle, or have an error made at each of a million links.
MAX_LINKS: Final = 1000


class AsyncLink:
    """A promise or a reaction that a stack trace can follow."""

    __slots__ = ()

    def next_link(self) -> object:
        """A reaction's promise, or a promise's only reaction. What is no link ends the chain."""
        raise NotImplementedError

    def async_site(self) -> CallSite | None:
        return None


class AsyncCode(AsyncLink):
    """A reaction that resumes a Python generator. It has a frame if that is a script's."""

    __slots__ = ()

    body: object

    def async_site(self) -> CallSite | None:
        frames, body = [], self.body
        while (frame := getattr(body, "gi_frame", None)) is not None:
            if "__shared__" in frame.f_globals:
                frames.append(frame)
            body = getattr(body, "gi_yieldfrom", None)  # It may be in an outlined part.
        return AsyncCallSite.of_frame(frames[0], frames[-1], frames[-1].f_lasti) if frames else None


def async_sites(job: object) -> Iterator[CallSite]:
    """The frames that wait for a running reaction, which is itself on the stack."""
    link = job.next_link() if isinstance(job, AsyncLink) else None
    for _ in range(MAX_LINKS):
        if not isinstance(link, AsyncLink):
            return
        if (site := link.async_site()) is not None:
            yield site
        link = link.next_link()
