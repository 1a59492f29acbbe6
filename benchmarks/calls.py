"""Times a rule that Python calls for each record, under a time limit and a memory limit."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from typing import Any, Final

import shapeling

Record = dict[str, Any]
Rule = Callable[[Record], object]

BATCHES: Final = 20
_TIME_LIMIT: Final = 5
_MEMORY_LIMIT: Final = 128 << 20
_SOURCE: Final = """function rule(order) {
  const total = order.price * order.quantity;
  const discount = order.member && total > 100 ? 0.1 : 0;
  return { id: order.id, total, discount, label: `${order.name} (${order.country})` };
}"""


def _records(count: int) -> list[Record]:
    return [
        {
            "id": number,
            "name": f"item {number}",
            "country": ("DE", "FR", "US")[number % 3],
            "price": number % 50 + 0.5,
            "quantity": number % 7,
            "member": number % 2 == 0,
        }
        for number in range(count)
    ]


def _expected(order: Record) -> Record:
    total = order["price"] * order["quantity"]
    return {
        "id": order["id"],
        "total": total,
        "discount": 0.1 if order["member"] and total > 100 else 0,
        "label": f"{order['name']} ({order['country']})",
    }


def quickjs_rule() -> Rule:
    """It passes no `dict`, so the records go through JSON."""
    import quickjs

    context = quickjs.Context()
    context.set_time_limit(_TIME_LIMIT)
    context.set_memory_limit(_MEMORY_LIMIT)
    function = context.eval(f"{_SOURCE}; text => JSON.stringify(rule(JSON.parse(text)))")
    return lambda order: json.loads(function(json.dumps(order)))


def shapeling_rules() -> dict[str, Rule]:
    """By each way that there is to call it."""
    context = shapeling.Context(time_limit=_TIME_LIMIT, memory_limit=_MEMORY_LIMIT)
    handle = context.eval(f"{_SOURCE}; rule")
    return {
        "Context.call": lambda order: context.call("rule", order).to_python(),
        "JSFunction": lambda order: handle(order).to_python(),
        "Function": shapeling.Function(_SOURCE, time_limit=_TIME_LIMIT, memory_limit=_MEMORY_LIMIT),
    }


def time_rules(rules: dict[str, Rule], count: int = 2000) -> dict[str, float]:
    """CPU seconds for one record, in the best batch. The rules take turns, and all are checked."""
    records = _records(count)
    expected = [_expected(order) for order in records]
    times: dict[str, list[float]] = {name: [] for name in rules}
    for _ in range(BATCHES):
        for name, rule in rules.items():
            start = time.process_time()
            results = [rule(order) for order in records]
            times[name].append((time.process_time() - start) / count)
            if results != expected:
                raise RuntimeError(f"{name} gave a wrong result")
    return {name: min(each) for name, each in times.items()}
