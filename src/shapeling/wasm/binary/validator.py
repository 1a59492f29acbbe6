"""https://webassembly.github.io/spec/core/appendix/algorithm.html

Each block has a stack of types to itself, so most instructions are one test of its suffix.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeVar

from ..errors import CompileError
from .instructions import BlockType, Catch, instructions, read_locals
from .module import Module, lookup
from .types import EXNREF, FUNCREF, I32, REFERENCE_TYPES, TYPE_NAMES, FunctionType, ValueType, spell

__stops__ = "anywhere"

R = TypeVar("R", bound=Callable[..., None])

_UNKNOWN: Final = 0  # The type of what unreachable code takes from an empty stack.
_I32: Final = bytes([I32])
_EXNREF: Final = bytes([EXNREF])
# Two bytes of code can push a thousand values.
_MAX_STACK_HEIGHT: Final = 1_000_000

_RULES: Final[dict[str, Callable[[_Validator, Any], None]]] = {}


def validate_bodies(module: Module) -> None:
    """Raises `CompileError`."""
    for index in module.bodies:
        try:
            _Validator(module, index).run()
        except CompileError as error:
            message = f"Compiling function #{index} failed: {error.message}"
            raise CompileError(message, error.offset) from None


def _rule(*names: str) -> Callable[[R], R]:
    """For the instructions whose type depends on their immediate or their place."""

    def register(rule: R) -> R:
        _RULES.update(dict.fromkeys(names, rule))
        return rule

    return register


class _Frame:
    __slots__ = ("below", "is_unreachable", "kind", "label", "stack", "type")

    def __init__(self, kind: str, type: FunctionType, stack: bytes, below: int) -> None:
        self.kind = kind  # The instruction that began it, or its latest clause.
        self.type = type
        self.label = type.params if kind == "loop" else type.results
        self.stack = bytearray(stack)
        self.below = below  # How many values the frames around it have.
        self.is_unreachable = False


class _Validator:
    def __init__(self, module: Module, index: int) -> None:
        self.module = module
        self.reader = module.body(index)
        self.type = module.functions[index]
        self.locals = read_locals(self.reader, self.type.params)
        self.frames = [_Frame("function", self.type, b"", 0)]
        self.stack = self.frames[0].stack
        self.name = ""  # Of the instruction.

    def run(self) -> None:
        reader, frames, stack, locals = self.reader, self.frames, self.stack, self.locals
        has_memory, local_count = bool(self.module.memories), len(locals)
        for offset, opcode, immediate in instructions(reader):
            name = opcode.name
            if name == "local.get" and immediate < local_count:
                stack.append(locals[immediate])
                continue
            try:
                if not opcode.is_plain:
                    self.name = name
                    _RULES[name](self, immediate)
                    stack = self.stack
                    if not frames:
                        reader.position = offset + 1
                        return reader.expect_end("the function's end")
                elif opcode.uses_memory and not has_memory:
                    raise CompileError("there is no memory 0")
                elif not (params := opcode.params):
                    stack += opcode.results
                elif stack.endswith(params):
                    stack[-len(params) :] = opcode.results
                else:
                    self.name = name
                    self.apply(params, opcode.results)
            except CompileError as error:
                raise CompileError(error.message, error.offset or offset) from None
        raise CompileError("the function has no end", reader.end)

    # The stack

    def check(self, types: bytes) -> None:
        """That these are on top."""
        stack = self.stack
        if not stack.endswith(types):
            found = stack[-len(types) :]
            # An unknown type is only ever at the bottom.
            known = found.removeprefix(bytes([_UNKNOWN]))
            if not (self.frames[-1].is_unreachable and types.endswith(known)):
                raise CompileError(f"{self.name} expected {spell(types)}, found {spell(found)}")

    def pop(self, types: bytes) -> None:
        if types:
            if not self.stack.endswith(types):
                self.check(types)
            del self.stack[-len(types) :]

    def pop_any(self) -> ValueType:
        if self.stack:
            return self.stack.pop()
        if self.frames[-1].is_unreachable:
            return _UNKNOWN
        raise CompileError(f"{self.name} expected a value, found none")

    def apply(self, params: bytes, results: bytes) -> None:
        self.pop(params)
        self.stack += results
        if len(results) > 1 and self.frames[-1].below + len(self.stack) > _MAX_STACK_HEIGHT:
            raise CompileError(f"the stack is higher than the limit of {_MAX_STACK_HEIGHT}")

    # Blocks

    def open(self, type: FunctionType, stack: bytes) -> None:
        frame = _Frame(self.name, type, stack, self.frames[-1].below + len(self.stack))
        self.frames.append(frame)
        self.stack = frame.stack

    def close(self, *kinds: str) -> FunctionType:
        frame = self.frames[-1]
        if kinds and frame.kind not in kinds:
            raise CompileError(f"{self.name} does not belong to {' or '.join(kinds)}")
        self.pop(frame.type.results)
        if self.stack:
            raise CompileError(f"{len(self.stack)} values are left on the stack at {self.name}")
        self.frames.pop()
        if self.frames:
            self.stack = self.frames[-1].stack
        return frame.type

    def frame(self, depth: int) -> _Frame:
        if depth >= len(self.frames):
            raise CompileError(f"there is no label {depth}")
        return self.frames[-1 - depth]

    @_rule("block", "loop", "if", "try")
    def block(self, block_type: BlockType) -> None:
        type = self.module.block_type(block_type)
        self.pop(type.params + _I32 if self.name == "if" else type.params)
        self.open(type, type.params)

    @_rule("else")
    def else_(self, _: None) -> None:
        type = self.close("if")
        self.open(type, type.params)

    @_rule("end")
    def end(self, _: None) -> None:
        kind, type = self.frames[-1].kind, self.close()
        if kind == "if" and type.params != type.results:
            raise CompileError(f"an if of type {type} has no else")
        if type.results and self.frames:
            self.apply(b"", type.results)

    # Branches and calls

    @_rule("unreachable")
    def unreachable(self, _: None = None) -> None:
        self.stack.clear()
        self.frames[-1].is_unreachable = True

    @_rule("br")
    def br(self, depth: int) -> None:
        self.check(self.frame(depth).label)
        self.unreachable()

    @_rule("br_if")
    def br_if(self, depth: int) -> None:
        label = self.frame(depth).label
        self.apply(label + _I32, label)

    @_rule("br_table")
    def br_table(self, depths: list[int]) -> None:
        self.pop(_I32)
        arity = len(self.frame(depths[-1]).label)
        for depth in set(depths):
            if len(label := self.frame(depth).label) != arity:
                raise CompileError("the labels of a br_table take different numbers of values")
            self.check(label)
        self.unreachable()

    @_rule("return")
    def return_(self, _: None) -> None:
        self.br(len(self.frames) - 1)

    @_rule("call", "return_call")
    def call(self, index: int) -> None:
        self.invoke(*lookup(self.module.functions, index, "function"))

    @_rule("call_indirect", "return_call_indirect")
    def call_indirect(self, indices: tuple[int, int]) -> None:
        if self.element(indices[1]) != FUNCREF:
            raise CompileError(f"table {indices[1]} holds no functions")
        params, results = lookup(self.module.types, indices[0], "type")
        self.invoke(params + _I32, results)

    def invoke(self, params: bytes, results: bytes) -> None:
        self.apply(params, results)
        if self.name.startswith("return"):
            if results != self.type.results:
                raise CompileError(f"a function of type {self.type} returns {spell(results)}")
            self.unreachable()

    # Exceptions

    def payload(self, tag: int | None) -> bytes:
        return b"" if tag is None else lookup(self.module.tags, tag, "tag").params

    @_rule("catch", "catch_all")
    def catch(self, tag: int | None) -> None:
        self.open(self.close("try", "catch"), b"")
        self.apply(b"", self.payload(tag))

    @_rule("delegate")
    def delegate(self, depth: int) -> None:
        self.apply(b"", self.close("try").results)
        self.frame(depth)

    @_rule("try_table")
    def try_table(self, immediate: tuple[BlockType, list[Catch]]) -> None:
        for tag, keeps_exception, depth in immediate[1]:
            given = self.payload(tag) + _EXNREF * keeps_exception
            if given != (label := self.frame(depth).label):
                raise CompileError(f"label {depth} expected {spell(label)}, found {spell(given)}")
        self.block(immediate[0])

    @_rule("throw", "throw_ref")
    def throw(self, tag: int | None) -> None:
        self.check(_EXNREF if tag is None else self.payload(tag))
        self.unreachable()

    @_rule("rethrow")
    def rethrow(self, depth: int) -> None:
        if self.frame(depth).kind not in ("catch", "catch_all"):
            raise CompileError(f"label {depth} is not a catch")
        self.unreachable()

    # Values and variables

    @_rule("drop")
    def drop(self, _: None) -> None:
        self.pop_any()

    @_rule("select")
    def select(self, types: list[ValueType] | None) -> None:
        if types is not None:
            if not types:
                raise CompileError("a typed select has no type")
            return self.apply(bytes(2 * types) + _I32, bytes(types))
        self.pop(_I32)
        second, first = self.pop_any(), self.pop_any()
        if second in REFERENCE_TYPES or first not in (second, _UNKNOWN):
            found = spell(bytes([first, second]))
            raise CompileError(f"select expected two numbers of one type, found {found}")
        return self.stack.append(second)

    @_rule("local.get", "local.set", "local.tee")
    def local(self, index: int) -> None:
        type, stack = lookup(self.locals, index, "local"), self.stack
        if stack and stack[-1] == type:
            stack.pop()
        else:
            self.pop(bytes([type]))
        if self.name == "local.tee":
            stack.append(type)

    @_rule("global.get")
    def global_get(self, index: int) -> None:
        self.stack.append(lookup(self.module.globals, index, "global").value)

    @_rule("global.set")
    def global_set(self, index: int) -> None:
        type, is_mutable = lookup(self.module.globals, index, "global")
        if not is_mutable:
            raise CompileError(f"global {index} is not mutable")
        self.pop(bytes([type]))

    # References, tables and segments

    @_rule("ref.null")
    def ref_null(self, type: ValueType) -> None:
        self.stack.append(type)

    @_rule("ref.is_null")
    def ref_is_null(self, _: None) -> None:
        if (type := self.pop_any()) not in (*REFERENCE_TYPES, _UNKNOWN):
            raise CompileError(f"ref.is_null expected a reference, found {TYPE_NAMES[type]}")
        self.stack.append(I32)

    @_rule("ref.func")
    def ref_func(self, index: int) -> None:
        if index not in self.module.references:
            raise CompileError(f"no reference to function {index} is declared")
        self.stack.append(FUNCREF)

    def element(self, table: int) -> ValueType:
        return lookup(self.module.tables, table, "table").element

    @_rule("table.get", "table.set", "table.grow", "table.size", "table.fill")
    def table(self, index: int) -> None:
        item = bytes([self.element(index)])
        types = {
            "table.get": (_I32, item),
            "table.set": (_I32 + item, b""),
            "table.grow": (item + _I32, _I32),
            "table.size": (b"", _I32),
            "table.fill": (_I32 + item + _I32, b""),
        }
        self.apply(*types[self.name])

    @_rule("table.copy")
    def table_copy(self, tables: tuple[int, int]) -> None:
        self.copy_to(tables[0], self.element(tables[1]))

    @_rule("table.init")
    def table_init(self, indices: tuple[int, int]) -> None:
        segment = lookup(self.module.element_segments, indices[0], "element segment")
        self.copy_to(indices[1], segment.type)

    def copy_to(self, table: int, type: ValueType) -> None:
        if self.element(table) != type:
            raise CompileError(f"table {table} cannot hold {TYPE_NAMES[type]}")
        self.pop(3 * _I32)

    @_rule("elem.drop")
    def elem_drop(self, index: int) -> None:
        lookup(self.module.element_segments, index, "element segment")

    @_rule("memory.init")
    def memory_init(self, indices: tuple[int, int]) -> None:
        self.data_drop(indices[0])
        lookup(self.module.memories, indices[1], "memory")
        self.pop(3 * _I32)

    @_rule("data.drop")
    def data_drop(self, index: int) -> None:
        if self.module.data_count is None:
            raise CompileError(f"{self.name} needs a data count section")
        lookup(self.module.data_segments, index, "data segment")
