"""Threads that each make a context in a new process all get complete built-ins."""

import subprocess
import sys

CHILD = """
import shapeling
from concurrent.futures import ThreadPoolExecutor
SOURCE = '''['ab'.repeat(2), [3, 1].sort(), new Date(0).toISOString(), /a/.test('a'),
    new Uint8Array(2).fill(1)].join()'''
def request(_):
    try:
        shapeling.eval(SOURCE)
    except shapeling.JSError as error:
        print(error.message)
with ThreadPoolExecutor(8) as pool:
    list(pool.map(request, range(8)))
"""
runs = [
    subprocess.run([sys.executable, "-c", CHILD], capture_output=True, text=True, timeout=20)
    for _ in range(30)
]
bad = [text for run in runs if (text := run.stdout + run.stderr)]
sys.exit(
    f"{len(bad)} of 30 processes: {sorted({line for text in bad for line in text.splitlines()})}"
    if bad
    else 0
)
