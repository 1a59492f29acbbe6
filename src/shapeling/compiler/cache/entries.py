"""What the code cache keeps."""

__stops__ = "anywhere"


class CacheEntry:
    """All that has been compiled of a script, or of a WebAssembly module. It is pickled."""

    is_saved = False  # Whether its file has all of it.
