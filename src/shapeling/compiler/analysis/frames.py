"""The names of a function's locals and contexts.

The interpreter keeps them in a dict under the names that generated Python has for them, so a loop
can move from the one to the other while it runs.
"""

from __future__ import annotations

from shapeling.objects.caches import python_name
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Mode, Scope, ScopeKind, Variable

__stops__ = "anywhere"


class FrameLayout:
    __slots__ = ("_depths", "_node", "closure_depth")

    def __init__(self, node: nodes.Function | nodes.Program) -> None:
        self._node = node
        # How many contexts there are at a scope, and how deep it is within the function.
        self._depths: dict[Scope | None, tuple[int, int]] = {None: (0, 0)}
        self.closure_depth = self.context_depth(node.scope.outer)

    def _depths_of(self, scope: Scope | None) -> tuple[int, int]:
        depths = self._depths
        missing = []
        outer = scope
        while outer is not None and outer not in depths:
            missing.append(outer)
            outer = outer.outer
        contexts, nesting = depths[outer]
        for each in reversed(missing):
            contexts += bool(each.context_size)
            nesting = 0 if each is self._node.scope else nesting + 1
            depths[each] = (contexts, nesting)
        return contexts, nesting

    def context_depth(self, scope: Scope | None) -> int:
        return (self._depths.get(scope) or self._depths_of(scope))[0]

    def local_name(self, variable: Variable) -> str:
        """Of a variable that no closure captures."""
        scope = variable.scope
        if variable.name == "this":
            return "this"
        if variable is scope.function_name:
            return "callee"
        nesting = (self._depths.get(scope) or self._depths_of(scope))[1]
        return f"v{nesting or ''}_{python_name(variable.name)}"

    def parameter_names(self, node: nodes.Function) -> list[str]:
        """A plain parameter arrives in its own local. The others need a name to wait under."""
        names = []
        taken = set()
        for index in reversed(range(len(node.params))):
            target = node.params[index].target
            variable = target.variable if type(target) is nodes.Identifier else None
            waits = node.scope.has_parameter_expressions or variable in taken
            if variable is None or variable.slot or waits:
                names.append(f"argument{index}")
            else:
                names.append(self.local_name(variable))
            taken.add(variable)
        return names[::-1]


def context_name(depth: int) -> str:
    return f"c{depth}"


def iteration_names(node: nodes.ForEach) -> tuple[str, str, str]:
    """The loop's iterator record, and the array and index that may stand in for one."""
    return f"iterator{node.start}", f"array{node.start}", f"index{node.start}"


def arguments_variable(node: nodes.Function) -> Variable | None:
    variable = node.scope.variables.get("arguments")
    return variable if variable is not None and variable.mode is Mode.ARGUMENTS else None


def is_lazy_arguments(variable: Variable | None) -> bool:
    """Whether this is an `arguments` whose object is made only when it is needed.

    Such an object is not made while the function only counts, indexes or forwards it.
    """
    if variable is None or variable.mode is not Mode.ARGUMENTS:
        return False
    return not variable.slot and not variable.writes


def mapped_parameters(function: nodes.Function) -> list[Variable] | None:
    """The parameters that `arguments` aliases, or None if it is the unmapped kind."""
    if function.scope.strict or function.rest is not None:
        return None
    parameters = []
    for parameter in function.params:
        target = parameter.target
        if parameter.initializer is not None or not isinstance(target, nodes.Identifier):
            return None
        assert target.variable is not None
        parameters.append(target.variable)
    return parameters


def mapped_slots(parameters: list[Variable]) -> tuple[int, ...]:
    """The slot that each argument aliases, or 0 if a later parameter has its name."""
    last = {variable: index for index, variable in enumerate(parameters)}
    return tuple([each.slot if last[each] == index else 0 for index, each in enumerate(parameters)])


def unmade_arguments(function: nodes.Node, node: nodes.Expression) -> Variable | None:
    """The variable, if `node` is an `arguments` that can be read without making its object."""
    if type(node) is not nodes.Identifier or node.dynamic or not is_lazy_arguments(node.variable):
        return None
    assert isinstance(function, nodes.Function)
    aliases_change = any(each.writes for each in mapped_parameters(function) or ())
    return None if aliases_change else node.variable


def is_in_module(scope: Scope) -> bool:
    while scope.outer is not None:
        scope = scope.outer
    return scope.kind is ScopeKind.MODULE


def variable_scope(scope: Scope) -> Scope | None:
    """Where a sloppy eval's `var`s go, unless that is the global object."""
    outer = scope.outer
    while outer is not None and outer.kind not in (ScopeKind.FUNCTION, ScopeKind.FUNCTION_BODY):
        outer = outer.outer
    return outer
