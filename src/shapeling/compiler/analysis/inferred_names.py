"""V8's FuncNameInferrer: a function with no name is known in stack traces by where it is put."""

from __future__ import annotations

from typing import Final

from shapeling.syntax import nodes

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
_LINKS: Final = (nodes.Member, nodes.Index, nodes.PrivateMember, nodes.Call)


class NameInferrer:
    """The names of the functions that stand directly in one function."""

    __slots__ = ("_constructor", "names")

    def __init__(self, function_name: str) -> None:
        # A function whose name has a capital is taken for a constructor.
        self._constructor = function_name if function_name[:1].isupper() else ""
        self.names: dict[nodes.Node, str] = {}

    def infer_from_target(self, target: nodes.Target, value: nodes.Expression) -> None:
        """In `variable = other.key = value`, the variable is not worth a mention."""
        while type(value) is nodes.Assignment and type(target) is nodes.Identifier:
            target, value = value.target, value.value
        if type(value) in _STORED_PARTS and value not in self.names:
            self.infer(_path(target), value)

    def infer(self, name: str, value: nodes.Expression) -> None:
        """Name the functions in a value, unless an assignment or a property around it has."""
        if type(value) not in _STORED_PARTS or value in self.names:
            return
        pending: list[tuple[nodes.Node, str]] = [(value, _join(name and self._constructor, name))]
        while pending:
            node, name = pending.pop()
            if type(node) is nodes.Assignment:
                name = _join(name, _path(node.target))
            elif type(node) is nodes.Property:
                name = _join(name, "" if node.computed else _key(node.key))
            self.names[node] = name
            for part in _STORED_PARTS[type(node)]:
                held = getattr(node, part)
                for each in held if type(held) is list else (held,):
                    if type(each) in _STORED_PARTS:
                        pending.append((each, name))


def _join(*names: str) -> str:
    return ".".join([name for name in names if name and name != "prototype"])[-MAX_NAME_LENGTH:]


def _key(node: nodes.Expression) -> str:
    if isinstance(node, nodes.Constant) and isinstance(node.value, str):
        return node.value
    return "<computed>"


def _path(target: nodes.Node) -> str:
    """The names in such as `a.b[c].d`."""
    names = []
    while isinstance(target, _LINKS):
        if isinstance(target, nodes.Index):
            names.append(_key(target.key))
        elif not isinstance(target, nodes.Call):
            names.append(target.name if isinstance(target.name, str) else target.name.name)
        target = target.callee if isinstance(target, nodes.Call) else target.object
    if isinstance(target, nodes.Identifier) and (names or not target.parenthesized):
        names.append(target.name)
    return _join(*reversed(names))
