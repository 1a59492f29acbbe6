"""V8's FuncNameInferrer: a function with no name is known in stack traces by where it is put."""

from __future__ import annotations

from typing import Final

from shapeling.syntax import nodes

from .state import Lowering

__stops__ = "anywhere"

MAX_NAME_LENGTH: Final = 200

# The parts of a value that may be, or hold, what is stored. A call's arguments are not among them.
_STORED_PARTS: Final[dict[type, tuple[str, ...]]] = {
    nodes.ArrayLiteral: ("elements",),
    nodes.Assignment: ("value",),
    nodes.Class: ("constructor",),
    nodes.Conditional: ("consequent", "alternate"),
    nodes.Function: (),
    nodes.Logical: ("left", "right"),
    nodes.ObjectLiteral: ("properties",),
    nodes.Property: ("value",),
    nodes.Sequence: ("expressions",),
}


def infer_from_target(g: Lowering, target: nodes.Target, value: nodes.Expression) -> None:
    """In `variable = other.key = value`, the variable is not worth a mention."""
    while isinstance(target, nodes.Identifier) and isinstance(value, nodes.Assignment):
        target, value = value.target, value.value
    if type(value) in _STORED_PARTS:
        infer_names(g, _path(target), value)


def infer_names(g: Lowering, name: str, value: nodes.Expression) -> None:
    """Name the functions in a value, unless an assignment or a property around it has done so."""
    if type(value) not in _STORED_PARTS or value in g.inferred_names:
        return
    # A function whose name has a capital is taken for a constructor.
    enclosing = g.function_name if name and g.function_name[:1].isupper() else ""
    pending: list[tuple[nodes.Node, str]] = [(value, _join(enclosing, name))]
    while pending:
        node, name = pending.pop()
        if isinstance(node, nodes.Assignment):
            name = _join(name, _path(node.target))
        elif isinstance(node, nodes.Property):
            name = _join(name, "" if node.computed else _key(node.key))
        g.inferred_names[node] = name
        for part in _STORED_PARTS[type(node)]:
            held = getattr(node, part)
            parts = held if type(held) is list else (held,)
            pending += [(each, name) for each in parts if type(each) in _STORED_PARTS]


def _join(*names: str) -> str:
    return ".".join(name for name in names if name and name != "prototype")[-MAX_NAME_LENGTH:]


def _key(node: nodes.Expression) -> str:
    if isinstance(node, nodes.Constant) and isinstance(node.value, str):
        return node.value
    return "<computed>"


def _path(target: nodes.Node) -> str:
    """The names in such as `a.b[c].d`."""
    names = []
    while isinstance(target, nodes.Member | nodes.Index | nodes.PrivateMember | nodes.Call):
        if isinstance(target, nodes.Index):
            names.append(_key(target.key))
        elif not isinstance(target, nodes.Call):
            names.append(target.name if isinstance(target.name, str) else target.name.name)
        target = target.callee if isinstance(target, nodes.Call) else target.object
    if isinstance(target, nodes.Identifier) and (names or not target.parenthesized):
        names.append(target.name)
    return _join(*reversed(names))
