"""Where a promise's reason came from, if it is no Error and so has no stack of its own."""

from __future__ import annotations

import sys
from typing import NamedTuple

from shapeling.objects.values import Value

from .call_sites import CallSite
from .exceptions import Throw
from .stack_traces import throw_sites

__stops__ = "anywhere"


class Origin(NamedTuple):
    reason: Value
    sites: list[CallSite]


def capture_origin(reason: Value) -> Origin:
    """Where it was thrown, if that throw is being handled, and otherwise where the script is."""
    caught = sys.exception()
    thrown = caught if isinstance(caught, Throw) and caught.value is reason else None
    return Origin(reason, throw_sites(thrown))
