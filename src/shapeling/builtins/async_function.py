"""https://tc39.es/ecma262/#sec-async-function-constructor"""

from .function_kinds import declare_function_kind

__stops__ = "anywhere"

declare_function_kind("AsyncFunction", "async function")
