"""Our errors as Js2Py's."""

from collections.abc import Iterator
from contextlib import contextmanager

import shapeling

from .._shared import headline
from .internals import JsException

__stops__ = "in calls"


@contextmanager
def translate_errors() -> Iterator[None]:
    try:
        yield
    except shapeling.JSError as error:
        if error.__cause__ is not None:
            raise error.__cause__ from None  # A Python function's exception comes out as itself.
        raise JsException(headline(error)) from error
