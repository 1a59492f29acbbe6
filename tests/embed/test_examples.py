import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

OUTPUTS = {
    "tour.py": """\
[2, 4, 6]
{'odd': [1, 3, 5], 'even': [2, 4]}
7.5
Ada pays 7.5
Error: KeyError: 'coffee'
    at Cart.add (cart.js:4:43)
    at order.js:1:6
caused by KeyError('coffee')
""",
    "shared_rules.py": """\
Zoë: fine
R2-D2: {'name': 'must be made of letters', 'email': 'must be an address', \
'born': 'must be at least 18 years ago'}
""",
    "hello.js": """\
[ 354224848179261915075n, 573147844013817084101n ]
{ year: '2026', month: '06', shared: Set(3) { 's', 'p', 'e' } }
[ 1, 4, 9 ]
""",
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_example(name):
    runner = ["-m", "shapeling", "run", "--script"] if name.endswith(".js") else []
    output = subprocess.check_output(
        [sys.executable, *runner, EXAMPLES / name],
        env={**os.environ, "PYTHONUTF8": "1"},
        encoding="utf-8",
    )
    assert output == OUTPUTS[name]


def test_no_example_is_left_out():
    assert {path.stem for path in EXAMPLES.glob("*.*")} == {Path(name).stem for name in OUTPUTS}
