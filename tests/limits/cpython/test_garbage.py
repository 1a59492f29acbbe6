"""A script's garbage goes, though CPython's collector counts objects and not their bytes."""

import gc

import pytest

import shapeling
from tests.processes import in_new_process


@pytest.mark.parametrize(
    "payload",
    [
        "'x'.repeat(5e4)",
        "text.toUpperCase()",
        "[text, i].join()",
        "JSON.parse(json)",
        "new Uint8Array(5e4).fill(1)",
        "[...list]",
    ],
)
@in_new_process
def test_bytes_lead_to_a_collection_where_a_count_of_objects_would_not(payload):
    context = shapeling.Context()
    context.eval("var text = 'x'.repeat(5e4), json = `\"${text}\"`, list = Array(6250).fill(0)")
    gc.set_threshold(1 << 30)
    before = gc.get_stats()[2]["collected"]
    context.eval(f"for (let i = 0; i < 2000; i++) {{ const a = [{payload}]; a.push(a) }}")
    assert gc.get_stats()[2]["collected"] - before > 500


@pytest.mark.parametrize(("statements", "full_collections"), [(100, 0), (30_000, 1)])
@in_new_process
def test_only_a_large_parse_ends_with_a_full_collection(statements, full_collections):
    context = shapeling.Context(cache=False)
    gc.set_threshold(1 << 30)
    before = gc.get_stats()[2]["collections"]
    context.eval(f"function unused(a) {{ {'a.b(a.c, [a]);' * statements} }}")
    assert gc.get_stats()[2]["collections"] - before == full_collections
