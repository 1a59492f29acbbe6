"""What a Python function gets as arguments: a `PyJs`, even for a primitive."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Final

import shapeling

from .._scopes import Wrapper
from ._errors import translate_errors

if TYPE_CHECKING:
    from ._scope import Js2PyScope

__stops__ = "in calls"


def _operator(symbol: str, in_python: Callable[[Any, Any], Any]) -> Any:
    """JavaScript's between two of a script's values, and Python's with any other."""

    def apply(self: PyJs, other: object) -> Any:
        if isinstance(other, PyJs):
            return self._apply(f"(a, b) => a {symbol} b", other)
        return in_python(self.to_python(), other)

    return apply


class PyJs(Wrapper):
    TYPE = "Object"
    _scope: Js2PyScope

    __add__ = _operator("+", operator.add)
    __sub__ = _operator("-", operator.sub)
    __mul__ = _operator("*", operator.mul)
    __truediv__ = _operator("/", operator.truediv)
    __mod__ = _operator("%", operator.mod)
    __lshift__ = _operator("<<", operator.lshift)
    __rshift__ = _operator(">>", operator.rshift)
    __and__ = _operator("&", operator.and_)
    __or__ = _operator("|", operator.or_)
    __xor__ = _operator("^", operator.xor)
    __lt__ = _operator("<", operator.lt)
    __le__ = _operator("<=", operator.le)
    __gt__ = _operator(">", operator.gt)
    __ge__ = _operator(">=", operator.ge)
    __eq__ = _operator("==", operator.eq)
    __ne__ = _operator("!=", operator.ne)

    def __hash__(self) -> int:
        return hash(self._value)

    def __bool__(self) -> bool:
        plain = self.to_python()
        return bool(plain) and (self.TYPE != "Number" or plain == plain)

    def __repr__(self) -> str:
        return repr(self.to_python())

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        """A copy or a pickle is the Python value, without the context."""
        return copy.copy, (self.to_python(),)

    @property
    def value(self) -> Any:
        if self.is_object():
            return None
        return float(self._value) if self.TYPE == "Number" else self.to_python()

    @property
    def Class(self) -> str:
        return self._scope.class_of(self._value)

    def to_python(self) -> Any:
        return self._scope.wrap(self._value)

    to_py = to_python

    def to_string(self) -> PyJs:
        return self._apply("value => `${value}`")

    def to_number(self) -> PyJs:
        return self._apply("value => +value")

    def to_boolean(self) -> PyJs:
        return create_argument(self._scope, bool(self))

    def typeof(self) -> PyJs:
        return self._apply("value => typeof value")

    def is_undefined(self) -> bool:
        return self.TYPE == "Undefined"

    def is_null(self) -> bool:
        return self.TYPE == "Null"

    def is_object(self) -> bool:
        return self.TYPE == "Object"

    def is_primitive(self) -> bool:
        return not self.is_object()

    def is_callable(self) -> bool:
        return callable(self._value)

    def get(self, prop: object) -> PyJs:
        return create_argument(self._scope, self._scope.get(self._value, prop))

    def put(self, prop: object, val: Any) -> None:
        self._scope.put(self._value, prop, val)

    def callprop(self, prop: object, *args: Any) -> PyJs:
        method = self._scope.get(self._value, prop)
        return create_argument(self._scope, self._scope.call(method, args))

    def _apply(self, source: str, *others: PyJs) -> PyJs:
        scope = self._scope
        with translate_errors():
            return create_argument(scope, scope.apply(source, *scope.unwrap([self, *others])))


class PyJsUndefined(PyJs):
    TYPE = "Undefined"


class PyJsNull(PyJs):
    TYPE = "Null"


class PyJsBoolean(PyJs):
    TYPE = "Boolean"


class _Twin(PyJs):
    """It is also Python's own `str`, `int` or `float`, and so needs no converting."""

    def __new__(cls, scope: Js2PyScope, value: Any) -> Any:
        return super().__new__(cls, value)  # type: ignore[call-arg]


class PyJsString(_Twin, str):
    TYPE = "String"


class PyJsNumber(_Twin):
    TYPE = "Number"


class _Integer(PyJsNumber, int):
    pass


class _Float(PyJsNumber, float):
    pass


class PyJsObject(PyJs):
    __getitem__ = PyJs.get
    __setitem__ = PyJs.put

    def __iter__(self) -> Iterator[PyJs]:
        """Its keys, as in `for...in`."""
        return (create_argument(self._scope, key) for key in self._scope.keys(self._value))

    def __len__(self) -> int:
        return len(self.to_python())

    def to_dict(self) -> Any:
        return self.to_python().to_dict()

    def to_list(self) -> list[PyJs]:
        return [self.get(index) for index in range(len(self))]


class PyJsArray(PyJsObject):
    pass


class PyJsFunction(PyJsObject):
    def __call__(self, *args: Any) -> PyJs:
        return create_argument(self._scope, self._scope.call(self._value, args))


_PRIMITIVES: Final[dict[type, type[PyJs]]] = {
    type(None): PyJsNull,
    bool: PyJsBoolean,
    str: PyJsString,
    int: _Integer,
    float: _Float,
}


def create_argument(scope: Js2PyScope, value: Any) -> PyJs:
    kind = PyJsUndefined if value is shapeling.undefined else _PRIMITIVES.get(type(value))
    if kind is not None:
        return kind(scope, value)
    if isinstance(value, shapeling.JSArray):
        return PyJsArray(scope, value)
    return PyJsFunction(scope, value) if callable(value) else PyJsObject(scope, value)
