"""https://tc39.es/ecma262/#sec-date-objects"""

from . import constructor, prototype
from .instance import JSDate, create_date

__all__ = ["JSDate", "constructor", "create_date", "prototype"]
