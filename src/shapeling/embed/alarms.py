"""`threads.Alarm` for asyncio, which is imported only by a program that has loaded it."""

from __future__ import annotations

import asyncio

from shapeling.limits.cpython import threads

__stops__ = "never"


class AsyncAlarm:
    """A sleep that can be cut short. One task sleeps on it, and any thread may ring it."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread = threads.current.thread
        self._rung = asyncio.Event()

    async def sleep(self, seconds: float) -> None:
        """Wait until it is rung, or for at most this long. It may end early."""
        timer = self._loop.call_later(min(seconds, threads.Alarm.LONGEST_SLEEP), self._rung.set)
        try:
            await self.wait()
        finally:
            timer.cancel()

    async def wait(self) -> None:
        await self._rung.wait()
        self._rung.clear()

    def ring(self) -> None:
        try:
            if not self._thread.is_lost:
                self._loop.call_soon_threadsafe(self._rung.set)
        except RuntimeError:
            pass  # Its loop is closed.
