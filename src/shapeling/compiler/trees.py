"""The syntax trees of one loaded script. What cached code did without is parsed on demand."""

from __future__ import annotations

from shapeling.limits.cpython.garbage import without_collections
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.runtime.interpreter.activations import Bytecode
from shapeling.syntax import nodes
from shapeling.syntax.outlines import TOP_LEVEL, FunctionLiteral, ScopeOutliner, top_level
from shapeling.syntax.reparse import reparse_function
from shapeling.syntax.scopes import Scope

from .bytecode import build
from .cache.script_code import ScriptCode
from .output import LinkedNodes, LoopPlace

__stops__ = "anywhere"


class Trees:
    def __init__(self, program: nodes.Program) -> None:
        self.source = program.source
        self.code: ScriptCode | None = program.code
        self.functions: dict[int, nodes.Function | nodes.Program] = {}
        self.loops: dict[int, LoopPlace] = {}
        self.eval_scopes: dict[int, Scope] = {}
        # By offset, the feedback of each loop that has been compiled on its own.
        self.hot_loops = {} if self.code is None else self.code.hot_loops
        self._outliner = ScopeOutliner()
        if not program.scope.is_outline:
            self.functions[TOP_LEVEL] = top_level(program)

    def function(self, literal: FunctionLiteral) -> nodes.Function | nodes.Program:
        node = self.functions.get(literal.key)
        if node is None:
            code = self.code
            assert code is not None
            if literal.key == TOP_LEVEL:
                node = top_level(code.grammar.parse(self.source))
            else:
                outer = code.scopes[literal.key]
                node = reparse_function(self.source, literal, outer, code.grammar.natives)
            self.functions[literal.key] = node
        return node

    def build_bytecode(self, shared: SharedFunctionInfo) -> tuple[Bytecode, LinkedNodes] | None:
        """None if the interpreter cannot run the function."""
        built = without_collections(build, self.function(shared.literal), self.source, shared.name)
        if built is None:
            return None
        bytecode, linked = built
        self.add(linked)
        if self.code is not None:
            self.code.add_bytecode(shared.literal.key, bytecode)
        return built

    def add(self, linked: LinkedNodes) -> None:
        """Remember what newly translated code refers to, and what it takes to find it again."""
        self.loops.update(linked.loops)
        self.eval_scopes.update(linked.eval_scopes)
        for key, (node, _) in linked.functions.items():
            self.functions.setdefault(key, node)
        if self.code is None or not (linked.functions or linked.eval_scopes):
            return
        outers = {key: node.scope.outer for key, (node, _) in linked.functions.items()}
        outers.update((_eval_key(offset), scope) for offset, scope in linked.eval_scopes.items())
        scopes = self.code.scopes
        for key, scope in outers.items():
            if key not in scopes and scope is not None:
                scopes[key] = self._outliner.scope(scope)


def _eval_key(offset: int) -> int:
    return TOP_LEVEL - offset


def eval_scope(shared: SharedFunctionInfo, offset: int) -> Scope:
    """The scope in which the direct eval that ends at `offset` stands."""
    trees: Trees = shared.script.trees
    if trees.code is None:
        return trees.eval_scopes[offset]
    return trees.code.scopes[_eval_key(offset)]
