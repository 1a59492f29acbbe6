"""`shapeling explain`: which property accesses were slow, why, and what to change."""

__stops__ = "anywhere"
