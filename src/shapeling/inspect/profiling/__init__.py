"""Where a context's time and memory go, in the formats of Chrome's DevTools."""

__stops__ = "anywhere"
