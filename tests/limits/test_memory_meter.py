"""The script, the watchdog and a measurement on another thread never wait for each other."""

import subprocess
import sys

import pytest

# It puts the threads in one order by force. A deadlock would be for good, so it has a process.
SCRIPT = """
import gc, sys, threading, time
from shapeling.limits import memory_meter, watchdog
from shapeling.limits.limits import Limits

def collect_during_a_measurement(meter):
    meter._measuring.acquire()
    threading.Thread(target=meter._judge_aside, daemon=True).start()
    while not gc.callbacks:
        time.sleep(0.001)
    gc.collect()

def measure_once_the_script_is_held(size):
    def heap_size(*_):
        time.sleep(0.1)
        return size
    memory_meter.heap_size = heap_size

def collects_while_it_samples(meter):
    measure_once_the_script_is_held(0)
    with meter._sampling:
        collect_during_a_measurement(meter)

def collects_while_it_talks_to_the_watchdog(meter):
    measure_once_the_script_is_held(2**40)
    with watchdog._watchdog._lock:
        collect_during_a_measurement(meter)

def is_interrupted_while_it_samples(meter):
    with meter._sampling:
        time.sleep(0.1)  # The watchdog comes for its own sample.
        limits.interrupt()

limits = Limits(memory_limit=2**30)
try:
    limits.run(lambda: globals()[sys.argv[1]](limits.meter))
    print("done")
except BaseException as stop:
    print(type(stop).__name__)
"""


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        ("collects_while_it_samples", "done"),
        ("collects_while_it_talks_to_the_watchdog", "MemoryLimitExceeded"),
        ("is_interrupted_while_it_samples", "Interrupted"),
    ],
)
def test_there_is_no_deadlock(script, outcome):
    command = [sys.executable, "-c", SCRIPT, script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.stdout.strip(), done.stderr) == (outcome, "")
