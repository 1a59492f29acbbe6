"""A built-in that is first used with the stack nearly full is whole in other contexts."""

import subprocess
import sys

CHILD = """
import shapeling, sys
WALK = "function walk() { try { return walk() } catch (e) { return %s } } walk()"
try:
    shapeling.eval(WALK % sys.argv[1])
except shapeling.JSError:
    pass
try:
    shapeling.eval(sys.argv[1])
except shapeling.JSError as error:
    print(error.message)
"""
uses = [
    "'ab'.repeat(2)",
    "'a b'.split(' ')",
    "[3, 1].sort()",
    "/a/.test('a')",
    "new Date(0).getTime()",
    "new Uint8Array(2).fill(1)",
]
runs = [
    subprocess.run([sys.executable, "-c", CHILD, use], capture_output=True, text=True, timeout=20)
    for use in uses
]
bad = [text.strip() for run in runs if (text := run.stdout + run.stderr)]
sys.exit(f"in a new context: {bad}" if bad else 0)
