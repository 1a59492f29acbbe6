"""Calendars and time zones, as arithmetic on integers."""

__stops__ = "anywhere"
__holds__ = "support"
