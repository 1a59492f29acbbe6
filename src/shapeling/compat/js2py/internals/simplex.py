"""Where Js2Py keeps its exception."""


class JsException(Exception):
    """The script threw, or does not parse."""
