"""The specification's abstract operations, realms, and what compiled code calls at run time."""

__stops__ = "anywhere"
__holds__ = "values"
