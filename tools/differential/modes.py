"""Ways to compile that must all mean the same, and that reach the rare paths in a short program."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Final
from unittest.mock import patch

from shapeling.codegen import bounds
from shapeling.compiler import Compiler
from shapeling.compiler.analysis import inference
from shapeling.compiler.analysis.inference import ANY, Type
from shapeling.compiler.lowering import functions
from shapeling.compiler.lowering.operands import Operand
from shapeling.compiler.lowering.state import Lowering
from shapeling.objects import feedback
from shapeling.objects.values import BigInt, ConsString, Oddball, Symbol
from shapeling.runtime.functions.closures import Entry, SharedFunctionInfo
from shapeling.runtime.interpreter import activations, control
from shapeling.syntax import nodes

MODES: Final = {
    "interpreted": "the interpreter, wherever it can run",
    "baseline": "slow paths alone",
    "optimized": "fast paths from the start, with no feedback",
    "hasty": "the default tiers, compiling functions and replacing loops after a few runs",
    "misled": "fast paths for random feedback",
    "outlined": "fast paths, with nearly all nested code moved to functions of its own",
    "checked": "like hasty, and each value is tested against the type inferred for it",
}

HINT_BITS: Final = [1 << bit for bit in range(feedback.BEYOND_INT32.bit_length())]

_KINDS: Final[dict[type, int]] = {
    int: inference.INT,
    float: inference.FLOAT,
    bool: inference.BOOL,
    str: inference.STR,
    ConsString: inference.ROPE,
    BigInt: inference.BIGINT,
    Oddball: inference.ODDBALL,
    Symbol: inference.SYMBOL,
}


def has_type(value: object, known: Type) -> bool:
    low, high = known.bounds()
    if type(value) is int and not low <= value <= high:
        return False
    return known.may_be(_KINDS.get(type(value), inference.OBJECT))


class _ChosenHints(dict[str, int]):
    """Feedback for whichever site is asked about."""

    def __init__(self, choose: Callable[[str], int]) -> None:
        super().__init__({"": 0})
        self._choose = choose

    def get(self, site: str, default: Any = None) -> Any:
        if site not in self:
            self[site] = self._choose(site)
        return self[site]


class HintedCompiler(Compiler):
    """It takes each site's feedback from `choose`, whatever the site has seen."""

    def __init__(self, choose: Callable[[str], int]) -> None:
        super().__init__("optimized", cache=False)
        self._choose = choose

    def compile(self, shared: SharedFunctionInfo, entry: Entry) -> None:
        shared.feedback.learnt = _ChosenHints(self._choose)
        shared.feedback.on_hot = lambda: None
        super().compile(shared, entry)


def _random_hints(seed: int) -> Callable[[str], int]:
    rng = random.Random(seed)

    def choose(site: str) -> int:
        usual = feedback.ELEMENT if site.startswith("keyed") else feedback.SMALL_INTEGER
        return sum({*rng.sample(HINT_BITS, rng.randint(0, 3)), usual * (rng.random() < 0.7)})

    return choose


def _type_check(shared: SharedFunctionInfo) -> Callable[..., None]:
    def check(value: object, *known: int) -> None:
        if not has_type(value, Type(*known)):
            raise AssertionError(f"{value!r} was inferred to be of {Type(*known)}")

    return check


def _checked_value(
    g: Lowering,
    node: nodes.Expression,
    value: Callable[[Lowering, nodes.Expression], Operand] = Lowering.value,
) -> Operand:
    operand = value(g, node)
    if operand.type != ANY and not isinstance(node, nodes.Constant):
        g.emit("{}({}, {}, {}, {})", g.link("check_type", _type_check), operand, *operand.type)
    return operand


_HASTY: Final = [
    (feedback, "REPORT_INTERVAL", 2),
    (feedback, "RUNS_PER_SITE", 1),
    (functions, "FUEL", 2),
    (activations, "RUNS_BEFORE_COMPILING", 1),
    (activations, "COMPILING_OVERHEAD", 0),
    (control, "_LOOP_OVERHEAD", 0),
]
_SETTINGS: Final[dict[str, list[Any]]] = {
    "interpreted": [(activations, "RUNS_BEFORE_COMPILING", 10**9)],
    "hasty": _HASTY,
    "checked": [*_HASTY, (Lowering, "value", _checked_value)],
    "outlined": [(bounds, "MAX_BLOCKS", 3), (bounds, "MAX_INDENT", 12)],
}


@contextmanager
def compiler_for(mode: str, seed: int = 0) -> Iterator[Compiler]:
    """A compiler that is in this mode until the block ends."""
    with ExitStack() as stack:
        for setting in _SETTINGS.get(mode, ()):
            stack.enter_context(patch.object(*setting))
        if mode == "misled":
            yield HintedCompiler(_random_hints(seed))
        elif mode == "baseline":
            yield Compiler("baseline", cache=False)
        else:
            eager = mode in ("optimized", "outlined")
            yield Compiler("optimized" if eager else "auto", cache=False)
