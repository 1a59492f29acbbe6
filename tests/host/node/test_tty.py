"""`tty`, whose terminal is the host's."""

import pytest

import shapeling

UNSUPPORTED = "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM"


def evaluate(code):
    return shapeling.Context(node=True).eval(f"""
        const tty = process.getBuiltinModule("tty");
        try {{ {code} }} catch (error) {{ error.code }}
    """)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("[-1, 1.5, '1', 99].some(tty.isatty)", False),
        ("new tty.WriteStream(-1)", "ERR_INVALID_FD"),
        ("new tty.WriteStream(99)", UNSUPPORTED),
        ("new tty.ReadStream(0).setRawMode(true)", UNSUPPORTED),
        ("new tty.WriteStream(1).getColorDepth({ TERM: 'xterm-256color' })", 8),
        ("tty.WriteStream.prototype.hasColors({ TERM: 'xterm', NO_COLOR: '1' })", False),
        ("tty.WriteStream.prototype.hasColors(2 ** 24, { FORCE_COLOR: '3' })", True),
    ],
)
def test_tty(code, expected):
    assert evaluate(code) == expected
