"""Small modules from flat text, such as `Func("ii:i", "local.get 0 local.get 1 i32.add")`.

A type is written as in the table of opcodes, with `r` for funcref, `e` for externref and `x` for
exnref. An instruction has at most one word after it, in which commas part several numbers. A
block's is its type, if it has one, and then any catches: `try_table :i,0/0/1` is kind, tag, label.
"""

from struct import pack
from typing import NamedTuple

import shapeling
from shapeling.wasm.binary.opcodes import OPCODES
from tools.wasm_binary import HEADER, leb, signed_leb, sized, vector

_NUMBERS = {opcode.name: number for number, opcode in reversed(OPCODES.items())}
_TYPES = dict(zip("ilfdvrex", b"\x7f\x7e\x7d\x7c\x7b\x70\x6f\x69", strict=True))
_KINDS = {"function": 0, "table": 1, "memory": 2, "global": 3, "tag": 4}


class Func(NamedTuple):
    type: str
    code: str
    locals: str = ""


def _types(letters):
    return vector([bytes([_TYPES[each]]) for each in letters])


class _Types(dict):
    def __missing__(self, type):
        return self.setdefault(type, len(self))


def _immediate(opcode, word, types):
    parts = word.split(",") if word else []
    match opcode.immediate:
        case "block" | "catches":
            type = parts.pop(0) if parts and ":" in parts[0] else ":"
            head = b"\x40" if type == ":" else signed_leb(types[type])
            catches = [b"".join(leb(int(n)) for n in each.split("/")) for each in parts]
            return head + (vector(catches) if opcode.immediate == "catches" else b"")
        case "integer":
            half = 1 << 8 * opcode.size - 1
            return signed_leb((int(word, 0) + half) % (2 * half) - half)
        case "bits" if opcode.size == 16 or word.startswith("0x"):
            return int(word, 0).to_bytes(opcode.size, "little")
        case "bits":
            return pack("<f" if opcode.size == 4 else "<d", float(word))
        case "labels":
            return leb(len(parts) - 1) + b"".join(leb(int(each)) for each in parts)
        case "access":
            return b"\0" + leb(int(word or 0))
        case "memory" | "memories":
            return bytes(1 + (opcode.immediate == "memories"))
        case "heap":
            return bytes([_TYPES[word]])
    return b"".join(leb(types[each] if ":" in each else int(each)) for each in parts)


def _code(text, types):
    words, code = [*text.split(), "end"], []
    for word, following in zip(words, [*words[1:], "end"], strict=True):
        if (number := _NUMBERS.get(word)) is not None:
            code.append(
                bytes([number >> 8]) + leb(number & 0xFF) if number > 0xFF else bytes([number])
            )
            code.append(
                _immediate(OPCODES[number], "" if following in _NUMBERS else following, types)
            )
    return b"".join(code)


def _limits(minimum, maximum=None):
    return b"\0" + leb(minimum) if maximum is None else b"\1" + leb(minimum) + leb(maximum)


def module(*, imports=(), memory=(1,), tags=(), variables=(), data=b"", name=None, **functions):
    """Each function is exported by its keyword, and is in the table at its index.

    `imports` are functions of "env", each a name and a type. `variables` are mutable globals, each
    a type and a constant. All else is exported too: `memory`, `table`, `tag0`, `global0`.
    """
    types, names = _Types(), [*dict(imports), *functions]
    exports = [(each, "function", names.index(each)) for each in functions]
    exports += [("memory", "memory", 0), ("table", "table", 0)]
    exports += [(f"tag{index}", "tag", index) for index in range(len(tags))]
    exports += [(f"global{index}", "global", index) for index in range(len(variables))]
    sections = {
        1: [],
        2: [sized(b"env") + sized(n.encode()) + b"\0" + leb(types[type]) for n, type in imports],
        3: [leb(types[each.type]) for each in functions.values()],
        4: [b"\x70" + _limits(len(names) + 1)],
        5: [_limits(*memory)],
        13: [b"\0" + leb(types[f"{each}:"]) for each in tags],
        6: [bytes([_TYPES[type], 1]) + _code(value, types) for type, value in variables],
        7: [sized(n.encode()) + bytes([_KINDS[kind]]) + leb(index) for n, kind, index in exports],
        9: [b"\0\x41\0\x0b" + vector([leb(index) for index in range(len(names))])],
        10: [
            sized(
                vector([bytes([1, _TYPES[type]]) for type in each.locals]) + _code(each.code, types)
            )
            for each in functions.values()
        ],
        11: [b"\0\x41\0\x0b" + sized(data)],
    }
    sections[1] = [b"\x60" + b"".join(map(_types, each.split(":"))) for each in types]
    binary = HEADER + b"".join(
        bytes([key]) + sized(vector(each)) for key, each in sections.items() if each
    )
    if name is None:
        return binary
    listed = vector([leb(index) + sized(each.encode()) for index, each in enumerate(names)])
    own = b"\0" + sized(sized(name.encode())) if name else b""
    return binary + b"\0" + sized(sized(b"name") + own + b"\1" + sized(listed))


def exports(env=None, **parts):
    return shapeling.Context().load_wasm(module(**parts), {"env": env or {}})


def function(type, code, locals="", **parts):
    return exports(f=Func(type, code, locals), **parts).f
