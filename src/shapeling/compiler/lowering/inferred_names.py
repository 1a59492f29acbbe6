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


def infer_names(g: Lowering, target: nodes.Target, value: nodes.Expression) -> None:
    """Name the functions in `value` after `target`. Of nested assignments, the outermost does."""
    if type(value) not in _STORED_PARTS or value in g.inferred_names:
        return
    pending: list[tuple[nodes.Node, str]] = [(value, _path(target))]
    is_variable = isinstance(target, nodes.Identifier)
    while pending:
        node, name = pending.pop()
        if isinstance(node, nodes.Assignment):  # A variable is not worth a mention here.
            name = _join("" if is_variable else name, _path(node.target))
            g.inferred_names[node.value] = name
        elif isinstance(node, nodes.Property):
            name = _join(name, "" if node.computed else _key(node.key))
        elif isinstance(node, nodes.Function):
            g.inferred_names[node] = name and _join(_enclosing_constructor(g), name)
        for part in _STORED_PARTS[type(node)]:
            held = getattr(node, part)
            parts = held if type(held) is list else (held,)
            pending += [(each, name) for each in parts if type(each) in _STORED_PARTS]


def _enclosing_constructor(g: Lowering) -> str:
    """A function whose name has a capital is taken for one."""
    name = g.node.name if isinstance(g.node, nodes.Function) else ""
    return name if name[:1].isupper() else ""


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
