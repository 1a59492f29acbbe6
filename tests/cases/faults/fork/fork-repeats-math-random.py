"""Children that inherit a context get different numbers from Math.random."""

import os
import sys

import shapeling

ctx = shapeling.Context()
ctx.eval("function token() { return Math.random().toString(36).slice(2) } token()")
tokens = []
for _ in range(3):
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            os.write(writer, ctx.call("token").encode())
        finally:
            os._exit(0)
    os.close(writer)
    tokens.append(os.read(reader, 100))
    os.waitpid(pid, 0)
sys.exit(0 if all(tokens) and len(set(tokens)) == 3 else f"the children made {tokens}")
