"""The memory meter reads a script's locals while a stack trace may be reading them too."""

import weakref

from shapeling.limits.cpython.frames import drop_copy_of_locals, locals_of


class Value:
    pass


def holding(value):
    yield
    del value
    yield


def test_a_copy_that_is_being_read_stays_whole():
    generator = holding("kept")
    next(generator)
    being_read = generator.gi_frame.f_locals

    drop_copy_of_locals(generator.gi_frame)

    assert being_read["value"] == "kept"


def test_a_copy_that_nobody_reads_keeps_nothing_alive():
    generator = holding(Value())
    next(generator)
    value = weakref.ref(locals_of(generator.gi_frame)["value"])

    drop_copy_of_locals(generator.gi_frame)
    next(generator)

    assert value() is None
