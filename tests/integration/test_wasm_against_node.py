"""Generated WebAssembly modules do in Shapeling what they do in Node."""

from unittest.mock import patch

import pytest

from shapeling.wasm.lowering.state import Lowering
from tools.wasm_fuzz.comparison import differences
from tools.wasm_fuzz.engines import WasmNode


@pytest.fixture(scope="module")
def node():
    with WasmNode() as process:
        yield process


def test_generated_modules(node):
    assert not "\n".join(map(str, differences(range(40), node)))


def test_a_planted_bug_is_found(node):
    with patch.object(Lowering, "spill_readers"):
        assert any(differences(range(10), node))
