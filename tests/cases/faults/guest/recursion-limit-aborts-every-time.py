"""The process survives a script that ends while a host thread is deep in recursion."""

import subprocess
import sys

CHILD = """
import threading, shapeling
deep, gate = threading.Event(), threading.Lock()
gate.acquire()
def descend(n):
    if n:
        return descend(n - 1)
    deep.set()
    gate.acquire()
    try:
        {}["missing"]
    except KeyError:
        pass
def host():
    try:
        descend(3000)
    except RecursionError:
        deep.set()
thread = threading.Thread(target=host)
ctx = shapeling.Context()
ctx.globals["query"] = lambda: (thread.start(), deep.wait())
ctx.eval("query()")
gate.release()
thread.join()
print("survived")
"""
done = subprocess.run([sys.executable, "-c", CHILD], capture_output=True, text=True, timeout=20)
sys.exit(
    0 if done.stdout.strip() == "survived" else f"status {done.returncode}: {done.stderr[:90]}"
)
