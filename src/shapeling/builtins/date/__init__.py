"""https://tc39.es/ecma262/#sec-date-objects"""

from . import constructor, prototype
from .formatting import INVALID_DATE, iso_string
from .instance import JSDate, create_date

__stops__ = "anywhere"

__all__ = ["INVALID_DATE", "JSDate", "constructor", "create_date", "iso_string", "prototype"]
