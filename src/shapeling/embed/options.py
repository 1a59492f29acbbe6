"""The options of a `Context`, for those that make one later or in another process."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, Final

from shapeling.host.permissions import KINDS, normalize_grant

from .arguments import check_conditions, check_hook, check_memory_limit, check_time_limit
from .hosting import check_env
from .regional import check_locale, check_time_zone
from .turns import CallLimits

__stops__ = "in calls"

_HOOKS: Final = ("loader", "console", "on_unhandled", "default")
_SWITCHES: Final = ("node", "host_globals", "cache", "source_maps")


def portable_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option, checked, and in a form that means the same in any process."""
    root = given["module_root"]
    options: dict[str, Any] = {
        "time_limit": check_time_limit(given["time_limit"]),
        "memory_limit": check_memory_limit(given["memory_limit"]),
        "module_root": None if root is None else os.path.abspath(root),
        "module_conditions": check_conditions(given["module_conditions"]),
        "env": check_env(given["env"]) or None,
        "locale": check_locale(given["locale"]),
        "time_zone": check_time_zone(given["time_zone"]),
        **{name: check_hook(name, given[name]) for name in _HOOKS},
        **{name: bool(given[name]) for name in _SWITCHES},
    }
    for kind in KINDS:
        grant = given[f"allow_{kind}"]
        is_list = not isinstance(grant, bool | None)
        options[f"allow_{kind}"] = (
            tuple(normalize_grant(kind, grant)) if is_list else grant
        ) or None
    return options


def limits_in(options: Mapping[str, Any]) -> CallLimits:
    return CallLimits(options["time_limit"], options["memory_limit"])


def has_require(options: Mapping[str, Any]) -> bool:
    """With no handles to give, `require` is a global wherever there are modules to load."""
    return bool(options["module_root"] or options["loader"] or options["node"])
