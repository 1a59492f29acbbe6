"""The heap is measured while its script runs, and the script may change it meanwhile."""

import pytest

from shapeling.limits.cpython.heap_size import heap_size

ENOUGH = 1 << 26


def tree(depth):
    return [tree(depth - 1), tree(depth - 1)] if depth else []


def ring(load):
    """A cycle in which nothing has two owners, once the caller lets go of it."""
    first = last = [load]
    for _ in range(20):
        last.append([])
        last = last[-1]
    last.append(first)
    return first


def size_at_rest(root):
    return heap_size([root], ENOUGH, lambda: False)


LOADS = {"nothing": list, "a buffer": lambda: bytearray(1 << 22), "a tree": lambda: tree(15)}


@pytest.mark.parametrize("load", LOADS)
def test_a_cycle_that_is_dropped_meanwhile_counts_once_at_most(load):
    root = [bytes(1000), ring(LOADS[load]())]
    before = size_at_rest(root)

    def drop_the_cycle():
        root[1] = None
        return False

    assert size_at_rest([bytes(1000)]) <= heap_size([root], ENOUGH, drop_the_cycle) <= before


def test_a_script_that_keeps_dropping_cycles_is_still_measured():
    root = [bytes(1 << 20), ring(None)]
    before = size_at_rest(root)

    def replace_the_cycle():
        root[1] = ring(None)
        return False

    assert heap_size([root], ENOUGH, replace_the_cycle) == before
