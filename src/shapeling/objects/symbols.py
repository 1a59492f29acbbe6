"""https://tc39.es/ecma262/#sec-well-known-symbols"""

from .values import Symbol

__stops__ = "anywhere"

async_dispose = Symbol("Symbol.asyncDispose")
async_iterator = Symbol("Symbol.asyncIterator")
dispose = Symbol("Symbol.dispose")
has_instance = Symbol("Symbol.hasInstance")
is_concat_spreadable = Symbol("Symbol.isConcatSpreadable")
iterator = Symbol("Symbol.iterator")
match = Symbol("Symbol.match")
match_all = Symbol("Symbol.matchAll")
replace = Symbol("Symbol.replace")
search = Symbol("Symbol.search")
species = Symbol("Symbol.species")
split = Symbol("Symbol.split")
to_primitive = Symbol("Symbol.toPrimitive")
to_string_tag = Symbol("Symbol.toStringTag")
unscopables = Symbol("Symbol.unscopables")

WELL_KNOWN = tuple(value for value in list(globals().values()) if isinstance(value, Symbol))
