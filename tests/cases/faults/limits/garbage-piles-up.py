"""Garbage in cycles, here a buffer and a recursive inner function, is collected."""

import resource
import sys

import shapeling

shapeling.eval("""
function handle() {
  var buffer = new Uint8Array(100000).fill(1);
  function at(k) { return k ? at(k - 1) : buffer[0] }
  return at(1);
}
for (var i = 0; i < 10000; i++) handle();
""")
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
sys.exit(0 if peak < 300 else f"peak of {peak} MB, with 0.1 MB live")
