"""Streams after a limit has stopped the script."""

import pytest

import shapeling


def test_the_standard_output_outlives_a_stop_in_the_middle_of_a_write(capsys):
    context = shapeling.Context(node=True)
    context.eval("process.stdout._write = () => { for (;;); }; undefined")
    with pytest.raises(shapeling.TimeLimitError):
        context.eval("process.stdout.write('lost')", time_limit=0.1)
    context.eval("delete process.stdout._write; process.stdout.write('heard')")
    assert capsys.readouterr().out == "heard"
