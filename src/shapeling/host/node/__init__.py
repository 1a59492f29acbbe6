"""Node's standard library: JavaScript in `lib/`, over the Python in `bindings/`."""

__stops__ = "anywhere"
