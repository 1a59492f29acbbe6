"""While a script runs, deep input on a host thread with a small stack is a RecursionError."""

import subprocess
import sys

CHILD = """
import json, sys, threading, shapeling
threading.stack_size(512 * 1024)
def descend(n):
    # CPython 3.13 overruns this stack in `json` all by itself.
    json.loads("[" * n) if sys.version_info[:2] != (3, 13) else descend(n)
def request():
    try:
        descend(20000)
    except RecursionError:
        print("refused", flush=True)
def serve():
    thread = threading.Thread(target=request)
    thread.start()
    thread.join()
serve()
ctx = shapeling.Context()
ctx.globals["serve"] = serve  # Only to make the two overlap.
ctx.eval("serve()")
"""
done = subprocess.run([sys.executable, "-c", CHILD], capture_output=True, text=True, timeout=20)
sys.exit(
    0
    if done.stdout.split() == ["refused"] * 2
    else f"status {done.returncode}, output {done.stdout.split()}"
)
