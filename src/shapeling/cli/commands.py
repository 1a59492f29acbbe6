"""What each command does. Each returns an exit status."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence

from shapeling.embed.console import print_message, show_thrown, write_line
from shapeling.embed.realms import create_realm
from shapeling.embed.sources import decode_source
from shapeling.host.console import install_console
from shapeling.host.formatting import inspect_value
from shapeling.objects.values import ConsString, Value
from shapeling.runtime.conversions import to_string
from shapeling.runtime.entry import enter
from shapeling.runtime.errors import JSErrorObject, thrown_value
from shapeling.runtime.exceptions import ABRUPT
from shapeling.runtime.promises import JSPromise
from shapeling.runtime.realm import Realm
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.parse import parse_script
from shapeling.syntax.source import ParseError, Source

from .status import SUCCESS, UNCAUGHT, UsageError


def run(paths: Sequence[str]) -> int:
    sources = [_read_source(path) for path in paths]

    def run_each(realm: Realm) -> None:
        for source in sources:
            evaluate_script(realm, source)
            realm.agent.run_jobs()

    return enter(_run_to_completion, run_each)


def evaluate(code: str) -> int:
    source = _decode(os.fsencode(code), "[eval]")

    def print_value(realm: Realm) -> None:
        value = evaluate_script(realm, source)
        is_string = isinstance(value, str | ConsString)
        write_line(sys.stdout, to_string(value) if is_string else inspect_value(value))

    return enter(_run_to_completion, print_value)


def dump(path: str) -> int:
    from shapeling.compiler import dump_python

    source = _read_source(path)

    def print_python(realm: Realm) -> None:
        write_line(sys.stdout, dump_python(parse_script(source)).rstrip("\n"))

    return enter(_run_to_completion, print_python)


def _read_source(path: str) -> Source:
    name = "[stdin]" if path == "-" else path
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            return _decode(file.read(), name)
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None


def _decode(data: bytes, name: str) -> Source:
    try:
        return decode_source(data, name)
    except UnicodeError as error:
        raise UsageError(str(error)) from None


def _run_to_completion(start: Callable[[Realm], None]) -> int:
    realm = create_realm()
    install_console(realm, print_message)
    try:
        start(realm)
        realm.agent.run_until_idle()
    except ParseError as error:
        return _report(f"{error.excerpt()}\n\nSyntaxError: {error.message}")
    except ABRUPT as error:
        return _report(_describe_uncaught("Uncaught", thrown_value(realm, error)))
    for promise in realm.agent.unhandled_rejections:
        assert isinstance(promise, JSPromise)
        return _report(_describe_uncaught("Uncaught (in promise)", promise.result))
    return SUCCESS


def _describe_uncaught(label: str, value: Value) -> str:
    return f"{_origin(value)}{label} {show_thrown(value)}"


def _origin(value: Value) -> str:
    """The line of source that made an error."""
    for site in value.call_sites if isinstance(value, JSErrorObject) else ():
        if site.shared is not None:
            offset = site.shared.source_offset(site.code, site.instruction)
            return f"{site.shared.script.source.excerpt(offset)}\n\n"
    return ""


def _report(text: str) -> int:
    write_line(sys.stderr, text)
    return UNCAUGHT
