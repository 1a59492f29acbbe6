"""Where Js2Py keeps its exception."""

__stops__ = "in calls"


class JsException(Exception):
    """The script threw, or does not parse."""
