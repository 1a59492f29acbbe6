"""Small modules from flat text, such as `Func("ii:i", "local.get 0 local.get 1 i32.add")`.

A type is written as in the table of opcodes, with `r` for funcref, `e` for externref and `x` for
exnref. An instruction has at most one word after it, in which commas part several numbers. A
block's is its type, if it has one, and then any catches: `try_table :i,0/0/1` is kind, tag, label.
"""

from struct import pack
from typing import NamedTuple

import shapeling
from tools.wasm_binary import Section, assemble, leb, signed_leb, sized, vector
from tools.wasm_fuzz.instructions import BY_NAME, op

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
        if word in BY_NAME:
            argument = "" if following in BY_NAME else following
            code.append(op(word, _immediate(BY_NAME[word], argument, types)))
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
        Section.TYPE: [],
        Section.IMPORT: [
            sized(b"env") + sized(n.encode()) + b"\0" + leb(types[type]) for n, type in imports
        ],
        Section.FUNCTION: [leb(types[each.type]) for each in functions.values()],
        Section.TABLE: [b"\x70" + _limits(len(names) + 1)],
        Section.MEMORY: [_limits(*memory)],
        Section.TAG: [b"\0" + leb(types[f"{each}:"]) for each in tags],
        Section.GLOBAL: [
            bytes([_TYPES[type], 1]) + _code(value, types) for type, value in variables
        ],
        Section.EXPORT: [
            sized(n.encode()) + bytes([_KINDS[kind]]) + leb(index) for n, kind, index in exports
        ],
        Section.ELEMENT: [b"\0\x41\0\x0b" + vector([leb(index) for index in range(len(names))])],
        Section.CODE: [
            vector([bytes([1, _TYPES[type]]) for type in each.locals]) + _code(each.code, types)
            for each in functions.values()
        ],
        Section.DATA: [b"\0\x41\0\x0b" + sized(data)],
    }
    sections[Section.TYPE] = [b"\x60" + b"".join(map(_types, each.split(":"))) for each in types]
    binary = assemble({section: entries for section, entries in sections.items() if entries})
    if name is None:
        return binary
    listed = vector([leb(index) + sized(each.encode()) for index, each in enumerate(names)])
    own = b"\0" + sized(sized(name.encode())) if name else b""
    return binary + b"\0" + sized(sized(b"name") + own + b"\1" + sized(listed))


def exports(env=None, **parts):
    return shapeling.Context().load_wasm(module(**parts), {"env": env or {}})


def function(type, code, locals="", **parts):
    return exports(f=Func(type, code, locals), **parts).f
