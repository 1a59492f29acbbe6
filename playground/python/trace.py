"""A script's objects before each of its statements, which the page then steps through.

A worker cannot wait for a click, so the steps are recorded first. That lets a reader go back, too.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any, Final

import shapeling
from shapeling import inspect
from shapeling.inspect.explain.page.maps import map_data, sample_data, with_ancestors
from shapeling.inspect.explain.samples import take_sample, value_text
from shapeling.inspect.explain.wording import member_text
from shapeling.inspect.feedback import feedback_slots
from shapeling.inspect.stepping import Step
from shapeling.limits.limits import Interrupted
from shapeling.objects.function import JSCallable
from shapeling.objects.maps import Map
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.runtime.functions.function_objects import JSFunction

FILENAME: Final = "script.js"
MAX_STEPS: Final = 1000
MAX_VARIABLES: Final = 32
MAX_PARTS: Final = 4  # Of the objects that one variable's object holds.
MAX_KEYS: Final = 64


class Trace:
    def __init__(self, count_lines: Callable[[], int]) -> None:
        self._count_lines = count_lines
        self._steps: list[dict[str, Any]] = []
        self._parts: dict[str, int] = {}  # Most of a step is as it was in the last one.
        self._maps: dict[Map, int] = {}  # With the slots that each had when it was last sent.
        self._is_cut_short = False

    def watch(self, context: shapeling.Context) -> None:
        self._context = context
        self._realm = realm = context._open_bridge().realm
        self._built_in = {*realm.global_environment.lexicals, *own_named(realm.global_object)}

    def take_step(self, step: Step) -> None:
        if step.shared.script.source.filename != FILENAME:
            return
        if len(self._steps) == MAX_STEPS:
            self._is_cut_short = True
            self._realm.agent.limits.stop(Interrupted)
            self._realm.agent.limits.check()
        self._record((step.start, step.end), step.variables)

    def finish(self) -> dict[str, Any]:
        self._record(None, {})
        parts = list(map(json.loads, self._parts))
        return {"steps": self._steps, "parts": parts, "isCutShort": self._is_cut_short}

    def _record(self, span: tuple[int, int] | None, variables: dict[str, Value]) -> None:
        watched = dict(islice(self._watched(variables), MAX_VARIABLES))
        held = [each.map for each in watched.values() if _is_data(each)]
        news = [each for each in with_ancestors(held) if self._maps.get(each) != each.in_object]
        self._maps.update((each, each.in_object) for each in news)
        self._steps.append(
            {
                "span": span,
                "lines": self._count_lines(),
                "variables": [[name, self._part(_view(value))] for name, value in watched.items()],
                "maps": list(map(map_data, news)),
                "protectors": self._part(asdict(inspect.protectors(self._context))),
            }
        )

    def _part(self, data: object) -> int:
        return self._parts.setdefault(json.dumps(data), len(self._parts))

    def _watched(self, variables: dict[str, Value]) -> Iterator[tuple[str, Any]]:
        realm = self._realm
        entries = [
            *own_named(realm.global_object).items(),
            *realm.global_environment.lexicals.items(),
        ]
        globals_ = {
            name: entry.value
            for name, entry in entries
            if type(name) is str and name not in self._built_in and name not in variables
        }
        for name, value in (*variables.items(), *globals_.items()):
            if value is not None and value is not realm.global_object:
                yield name, value
                yield from islice(_parts_of(name, value), MAX_PARTS)


def _is_data(value: object) -> bool:
    return isinstance(value, JSObject) and not isinstance(value, JSCallable)


def _parts_of(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if _is_data(value):
        for key, entry in islice(own_named(value).items(), MAX_KEYS):
            if type(key) is str and _is_data(entry.value):
                yield f"{name}{member_text(key)}", entry.value


def _view(value: Any) -> dict[str, Any]:
    view: dict[str, Any] = {"text": value_text(value)}
    if isinstance(value, JSObject):
        view["identity"] = id(value)  # Two objects that look alike are still two.
    if isinstance(value, JSFunction):
        slots = feedback_slots(value)
        view["cachedMaps"] = [entry.map_id for slot in slots for entry in slot.entries]
        view["caches"] = [
            [
                f"{slot.line}: {slot.kind} {slot.name or slot.target or ''}".strip(),
                slot.state.name.lower(),
                ", ".join(map(str, slot.entries)),
            ]
            for slot in slots
        ]
    elif _is_data(value):
        shape = value.map
        view["map"] = shape.id
        view["sample"] = sample_data(take_sample(value, value_text))
        view["isDeprecated"] = shape.is_deprecated
        view["enumCache"] = None if shape.enum_cache is None else shape.enum_cache[:MAX_KEYS]
        view["representations"] = [each.representation.value for each in shape.own_descriptors()]
    return view
