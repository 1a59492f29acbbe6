"""https://webassembly.github.io/spec/js-api/#error-objects"""

from ..error.constructors import declare_error

__stops__ = "anywhere"

for _name in ("CompileError", "LinkError", "RuntimeError"):
    declare_error(f"WebAssembly.{_name}")
