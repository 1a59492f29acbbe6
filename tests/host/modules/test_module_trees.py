"""Each tree's .out is what Node prints for it."""

import pytest
from module_trees import TREES, portable, unpack

import shapeling


@pytest.mark.parametrize("tree", TREES, ids=lambda tree: tree.stem)
def test_tree_prints_what_node_does(tree, tmp_path, capsys):
    folder = tmp_path.resolve()
    shapeling.Context(module_root=folder).run_module(unpack(tree, folder))
    expected = tree.with_suffix(".out").read_text(encoding="utf-8")
    assert portable(capsys.readouterr().out, folder) == expected
