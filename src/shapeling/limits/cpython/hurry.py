"""What the watchdog changes for the whole interpreter while a stop fails to land, and puts back.

If the host changes one of these settings meanwhile, its value stays.
"""

from __future__ import annotations

import gc
import math
import sys
from typing import Final

from ..declarations import is_the_engines

__stops__ = "never"

_SWITCH_INTERVAL: Final = 0.001  # Any less, and a look at a thread is itself cut short.
_THRESHOLD: Final = 50_021  # No host would choose it.


def host_watches_collections() -> bool:
    """Whether `gc.callbacks` has an entry that is not the engine's."""
    return not all(is_the_engines(getattr(each, "__globals__", {})) for each in gc.callbacks)


class Hurry:
    """The settings that help a stop to land, with the host's values to put back."""

    def __init__(self) -> None:
        # The host's, while ours are in force.
        self._switch_interval: float | None = None
        self._threshold: int | None = None

    @property
    def is_in_force(self) -> bool:
        return self._switch_interval is not None or self._threshold is not None

    def note(self, has_missed: bool) -> None:
        self._switch_often(has_missed)
        self._collect_seldom(has_missed and host_watches_collections())

    def _switch_often(self, is_wanted: bool) -> None:
        """Each look at a thread waits out the switch interval, and a stop may need many."""
        if is_wanted and self._switch_interval is None:
            if sys.getswitchinterval() > _SWITCH_INTERVAL:
                self._switch_interval = sys.getswitchinterval()
                sys.setswitchinterval(_SWITCH_INTERVAL)
        elif not is_wanted and self._switch_interval is not None:
            if math.isclose(sys.getswitchinterval(), _SWITCH_INTERVAL):
                sys.setswitchinterval(self._switch_interval + 1e-7)  # It truncates to microseconds.
            self._switch_interval = None

    def _collect_seldom(self, is_wanted: bool) -> None:
        """If the host's `gc.callbacks` give up the GIL, a script is seen nowhere but in them."""
        if is_wanted and self._threshold is None:
            if 0 < (threshold := gc.get_threshold()[0]) < _THRESHOLD:
                self._threshold = threshold
                gc.set_threshold(_THRESHOLD)
        elif not is_wanted and self._threshold is not None:
            if gc.get_threshold()[0] == _THRESHOLD:
                gc.set_threshold(self._threshold)
            self._threshold = None
