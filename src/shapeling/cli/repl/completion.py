"""The names that could follow the cursor. No getter, proxy trap or other script code runs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorPair
from shapeling.objects.values import Key, Oddball, Value, string_key
from shapeling.runtime.errors.error_objects import JSErrorObject
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.exotics.proxies import JSProxy
from shapeling.runtime.modules import JSModuleNamespace
from shapeling.runtime.realm import Realm
from shapeling.syntax.tokens import KEYWORDS
from shapeling.unicode.utf16 import from_utf16, to_utf16

__stops__ = "in calls"

_NAME: Final = r"(?!\d)[\w$]++"
_STRING: Final = r"""'[^'\\]*+'|"[^"\\]*+\""""
_STEP: Final = re.compile(rf"\s*\??\.({_NAME})|\[(\d++|{_STRING})\]")
_PATH: Final = re.compile(
    # A path that hangs from a call, or from anything else, could only be followed by running it.
    rf"(?:(?<![\w$.)\]])|(?<=\.\.\.))(?P<base>{_NAME}|{_STRING}|\[[^\[\]]*+\])"
    rf"(?P<steps>(?:{_STEP.pattern})*?)\s*\??\.\Z"
)
_MAX_PATH_LENGTH: Final = 300
_WORDS: Final = KEYWORDS - {"enum"} | {"async", "await", "let"}


def find_completions(realm: Realm, text: str) -> tuple[str, list[str]]:
    """The start of a name that `text` ends with, and the names that it could become."""
    text = text[-_MAX_PATH_LENGTH:]
    start = re.split(r"[^\w$]", text)[-1]
    before = text.removesuffix(start)
    if not before.endswith(".") or before.endswith("..."):
        names = {*_WORDS, *realm.global_environment.lexicals, *_names(realm, realm.global_object)}
    elif path := _PATH.search(before):
        try:
            names = set(_names(realm, _follow(realm, path["base"], path["steps"])))
        except ABRUPT:  # A module's binding that is not initialised yet.
            names = set()
    else:
        names = set()
    found = (name for name in map(from_utf16, names) if name.startswith(start))
    usable = (name for name in found if name.replace("$", "_").isidentifier())
    return start, sorted(usable, key=lambda name: (name.startswith("__"), name.lower(), name))


def _follow(realm: Realm, base: str, steps: str) -> Value | None:
    value: Value | None
    if base[0] in "'\"":
        value = ""
    elif base[0] == "[":
        value = realm.create_array([])
    elif base == "this":
        value = realm.global_object
    elif (lexical := realm.global_environment.lexicals.get(to_utf16(base))) is not None:
        value = lexical.read(realm.global_object, realm.global_object)
    else:
        value = _peek(realm, realm.global_object, to_utf16(base))
    for name, index in _STEP.findall(steps):
        key = name or (index if index.isdigit() else index[1:-1])
        value = _peek(realm, value, string_key(to_utf16(key)))
    return value


def _peek(realm: Realm, value: Value | None, key: Key) -> Value | None:
    """None if there is no such property, or only running code could tell its value."""
    for holder in _chain(realm, value):
        if key == "stack" and isinstance(holder, JSErrorObject):
            return ""  # Reading it could call `Error.prepareStackTrace`.
        if (found := holder.find_own(key)) is not None:
            return None if isinstance(found.value, AccessorPair) else found.read(holder, holder)
    return None


def _names(realm: Realm, value: Value | None) -> Iterator[str]:
    for holder in _chain(realm, value):
        if isinstance(holder, JSModuleNamespace):
            keys = holder.own_keys()
        elif holder.map.is_dictionary:  # `own_keys` would list every index of an array too.
            keys = list(holder.properties)
        else:
            keys = [each.key for each in holder.map.own_descriptors()]
        yield from (key for key in keys if isinstance(key, str))


def _chain(realm: Realm, value: Value | None) -> Iterator[JSObject]:
    """A value and its prototypes, with a proxy's target in place of the proxy."""
    if value is None or isinstance(value, Oddball):
        return
    holder = value if isinstance(value, JSObject) else realm.prototype_of_primitive(value)
    seen = set()  # Through a proxy, a chain can loop.
    current: JSObject | None = holder
    while current is not None and current not in seen:
        seen.add(current)
        if isinstance(current, JSProxy):
            current = current.target
        else:
            yield current
            current = current.map.prototype
