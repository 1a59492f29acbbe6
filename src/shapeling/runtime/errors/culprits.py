"""The TypeErrors that name the expression at fault.

Compiled code passes only a position. The expression is looked up in the running function's syntax
tree once there is an error. Where V8 fails to find it, and describes the value, so do these.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeAlias

from shapeling.objects import symbols
from shapeling.objects.values import Oddball, Value, null
from shapeling.syntax import nodes
from shapeling.syntax.ancestry import ancestry

from .call_printer import INTERMEDIATE, print_expression
from .exceptions import PendingError, type_error
from .messages import cannot_read, describe, not_iterable
from .stack_traces import running_functions

__stops__ = "anywhere"

Path: TypeAlias = list[nodes.Node]  # A node, its parent, and so on.

_CALLS: Final = (nodes.Call, nodes.TaggedTemplate, nodes.New)
_ITERATING: Final = (nodes.ForEach, nodes.Spread, nodes.Yield, nodes.ArrayPattern)
# V8 is at the last operand that it evaluated, and takes that for no iterable.
_BRANCHING: Final = (nodes.Conditional, nodes.Logical, nodes.OptionalChain)
# V8's hidden variables.
_LOOP_VALUE: Final = nodes.Identifier(0, 0, ".for")
_CAUGHT_VALUE: Final = nodes.Identifier(0, 0, ".catch")


def _find(offset: int, is_sought: Callable[[nodes.Node], bool]) -> Path:
    return ancestry(next(running_functions()).node, offset, is_sought)


def _starting_at(position: int, kinds: tuple[type, ...]) -> Path:
    return _find(position, lambda node: node.start == position and isinstance(node, kinds))


def _print(node: nodes.Node, shows_calls: bool = True) -> str:
    return print_expression(node, next(running_functions()).script.source.text, shows_calls)


def _callee_of(call: nodes.Node) -> nodes.Expression:
    assert isinstance(call, _CALLS)
    return call.tag if isinstance(call, nodes.TaggedTemplate) else call.callee


def describe_bad_callee(start: int, end: int) -> str:
    """The message for the call or the `new` whose callee has this span."""

    def is_the_call(node: nodes.Node) -> bool:
        callee = _callee_of(node) if isinstance(node, _CALLS) else None
        return callee is not None and (callee.start, callee.end) == (start, end)

    call, *around = _find(start, is_the_call)
    if isinstance(call, nodes.New):
        return f"{_print(call.callee)} is not a constructor"
    if _iterable_of(around) is call:
        return _cannot_iterate(call, around[0])
    return f"{_print(_callee_of(call))} is not a function"


def _iterable_of(path: Path) -> nodes.Node | None:
    """What the first of these nodes iterates, if V8 would say so."""
    match path:
        case [nodes.ForEach(kind="of" | "await of", subject=subject), *_]:
            return subject
        case [nodes.Spread(argument=argument), nodes.ArrayLiteral(), *_]:
            return argument
        case [nodes.Assignment(target=nodes.ArrayPattern(), value=value), *_]:
            return value
        case [nodes.Element(target=nodes.ArrayPattern(), initializer=initializer), *_]:
            return initializer
    return None


def _awaits(user: nodes.Node) -> bool:
    return isinstance(user, nodes.ForEach) and user.kind == "await of"


def _cannot_iterate(iterable: nodes.Node, user: nodes.Node) -> str:
    is_async = _awaits(user)
    shown = iterable.callee if isinstance(iterable, nodes.New) and not is_async else iterable
    text = _print(shown, shows_calls=is_async)
    if isinstance(iterable, _CALLS):
        text += " is not a function or its return value"
    return f"{text} is not {'async ' * is_async}iterable"


def bad_iterable(value: Value, position: int) -> PendingError:
    """For the loop, spread, `yield*` or array pattern at `position`."""
    path = _starting_at(position, _ITERATING)
    match path:
        case [nodes.ArrayPattern(), *_]:
            return _bad_array_pattern(value, path)
        case [nodes.Spread() as spread, nodes.Call() | nodes.New() | nodes.SuperCall() as call, *_]:
            spreads = sum(isinstance(each, nodes.Spread) for each in call.arguments)
            if spreads == 1 and call.arguments[-1] is spread:
                return _bad_last_spread(value, spread)
        case [nodes.Yield(argument=argument), *_, nodes.Function(is_async=is_async)]:
            if is_async or not isinstance(argument, nodes.Identifier):
                return type_error(f"yield* {INTERMEDIATE} is not {'async ' * is_async}iterable")
    iterable = _iterable_of(path)
    if iterable is None or (isinstance(iterable, _BRANCHING) and not _awaits(path[0])):
        return not_iterable(value)
    return type_error(_cannot_iterate(iterable, path[0]))


def _bad_last_spread(value: Value, spread: nodes.Spread) -> PendingError:
    if not isinstance(value, Oddball):
        return type_error("Spread syntax requires ...iterable[Symbol.iterator] to be a function")
    return type_error(f"{_print(spread.argument)} is not iterable (cannot read property {value!r})")


def _bad_array_pattern(value: Value, path: Path) -> PendingError:
    match path[1:]:
        case [nodes.Element(initializer=None), nodes.ObjectPattern(), *_]:
            if isinstance(value, Oddball) and (source := _destructured(path[2:])):
                return _cannot_destructure(value, _print(source), describe(symbols.iterator))
        case [nodes.Element(), around, *_] if not isinstance(around, nodes.Function):
            source = _destructured(path)
            is_found = source is not None and nodes.position_of(source) == source.start
            if source and is_found and not isinstance(source, nodes.Logical):
                return type_error(_cannot_iterate(source, path[0]))
    return not_iterable(value)


def _destructured(path: Path) -> nodes.Expression | None:
    """What the pattern at the head of the path takes apart, if that is written anywhere."""
    match path[1:]:
        case [nodes.Assignment(value=source), *_]:
            return source
        case [nodes.Element(initializer=None), nodes.VariableDeclaration(), *_]:
            return _LOOP_VALUE
        case [nodes.Element(initializer=default), *_]:
            return default
        case [nodes.Catch(), *_]:
            return _CAUGHT_VALUE
    return None


def bad_object_pattern(value: Value, position: int) -> PendingError:
    """The object pattern at `position` has been given `undefined` or `null`."""
    path = _starting_at(position, (nodes.ObjectPattern,))
    source = _destructured(path)
    text = None if source is None else _print(source)
    match path[1:]:
        case [nodes.Element(), nodes.Function()]:
            # A parameter's default is one branch of a conditional.
            text = INTERMEDIATE * 3 if source else "object null" if value is null else "undefined"
    match path[0]:
        case nodes.ObjectPattern(properties=[(nodes.Constant(value=str(key)), first), *_]):
            is_member = isinstance(first.target, nodes.Member | nodes.Index | nodes.PrivateMember)
            if text is None or is_member or first.initializer is not None:
                return cannot_read(value, key)
            return _cannot_destructure(value, text, key)
    if text is None:
        return type_error(f"Cannot read properties of {value!r}")
    return _cannot_destructure(value, text)


def _cannot_destructure(value: Value, text: str, key: str | None = None) -> PendingError:
    what = f"'{text}'" if key is None else f"property '{key}' of '{text}'"
    return type_error(f"Cannot destructure {what} as it is {value!r}.")
