"""ECMAScript regular expressions over strings of UTF-16 code units."""

__stops__ = "anywhere"
__holds__ = "support"
