"""WebAssembly, compiled to Python. Its JavaScript API is in `builtins/webassembly`.

https://webassembly.github.io/spec/core/
"""

__stops__ = "anywhere"
__holds__ = "support"
