"""Checks of the arguments that several parts of the API take."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

__stops__ = "anywhere"

T = TypeVar("T")

DefaultHook = Callable[[Any], object]
Subject = Callable[[int], str]  # What a refusal calls each of the values that cross together.


def argument(number: int) -> str:
    return f"argument {number + 1}"


def type_name(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__qualname__}".removeprefix("builtins.")


def check_text(parameter: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{parameter} must be a str, not {type_name(value)}")
    return str.__str__(value)


def check_hook(parameter: str, value: T) -> T:
    if value is not None and not callable(value):
        raise TypeError(f"{parameter} must be callable, not {type_name(value)}")
    return value


def check_conditions(names: Iterable[str] | None) -> tuple[str, ...] | None:
    if isinstance(names, str):
        raise TypeError("module_conditions must be a list of names, not a str")
    return None if names is None else tuple(check_text("a condition", each) for each in names)


def count_parameters(function: Callable[..., Any]) -> tuple[int, int | None]:
    """How many positional arguments it needs, and how many it takes if there is a known limit."""
    from inspect import Parameter, signature

    try:
        parameters = signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):
        return 0, None
    positional = [each for each in parameters if each.kind < Parameter.VAR_POSITIONAL]
    required = sum(each.default is Parameter.empty for each in positional)
    is_variadic = any(each.kind is Parameter.VAR_POSITIONAL for each in parameters)
    return required, None if is_variadic else len(positional)


def check_time_limit(seconds: object) -> float | None:
    return None if seconds is None else _positive("time_limit", seconds, "seconds")


def check_memory_limit(size: object) -> int | None:
    if size is None:
        return None
    return int(min(_positive("memory_limit", size, "bytes"), 2**62))


def _positive(parameter: str, value: object, unit: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{parameter} must be a number of {unit} or None, not {type_name(value)}")
    if not value > 0:
        raise ValueError(f"{parameter} must be more than 0 {unit}, not {value}")
    return value
