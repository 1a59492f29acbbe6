"""Workers that inherit an IsolatedContext never get each other's answers."""

import os
import signal
import sys

import shapeling

box = shapeling.IsolatedContext(time_limit=5)
box.eval("function render(user) { return 'page of ' + user }")
pipes = []
for name in ("alice", "bobby"):
    read, write = os.pipe()
    if not (pid := os.fork()):
        signal.alarm(10)
        try:
            for _ in range(300):
                if (page := box.call("render", name)) != "page of " + name:
                    os.write(write, f"{name} was given {page!r}".encode())
                    break
        finally:
            os._exit(0)
    os.close(write)
    pipes.append((pid, read))
wrong = [
    text for pid, read in pipes if os.waitpid(pid, 0) and (text := os.read(read, 200).decode())
]
box.close()
sys.exit("; ".join(wrong) or 0)
