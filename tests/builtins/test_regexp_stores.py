"""Compiled patterns in the code cache."""

import os
import subprocess
import sys

import pytest

from shapeling import Context
from shapeling.builtins.regexp import stores
from shapeling.compiler.cache.script_code import ScriptCode
from shapeling.regexp.program import program_for

PADDING = "//" + " " * 5000 + "\n"  # A short script is not kept on disk.
PROCESS = """
import sys, shapeling
context = shapeling.Context(time_limit={limit})
context.eval({script!r})
print(*context.call("run", "Ab-12 é"), "shapeling.regexp.parser" in sys.modules)
"""


@pytest.mark.parametrize("limit", [None, 100])
def test_a_second_process_needs_no_parser(tmp_path, limit):
    script = (
        PADDING
        + r"""
        const made = new RegExp("(?<digits>" + "\\d+)"), plain = new RegExp("b-");
        function run(text) {
          return [text.match(/^[a-z]+/i)[0], made.exec(text).groups.digits, text.search(plain)];
        }"""
    )
    environment = {
        **os.environ,
        "SHAPELING_CACHE_DIR": str(tmp_path),
        "SHAPELING_NO_DISK_CACHE": "",
    }
    command = [sys.executable, "-c", PROCESS.format(limit=limit, script=script)]
    outputs = [subprocess.check_output(command, env=environment, text=True) for _ in range(2)]
    assert outputs == ["Ab 12 1 True\n", "Ab 12 1 False\n"]


@pytest.fixture
def kept(monkeypatch):
    """What scripts add to the cache. Each test has patterns that no other has compiled."""
    patterns, add = {}, ScriptCode.add_pattern

    def add_noted(code, name, compiled):
        patterns[name] = compiled
        add(code, name, compiled)

    monkeypatch.setattr(ScriptCode, "add_pattern", add_noted)
    return patterns


def test_a_pattern_can_be_read_only_with_its_text(kept):
    context = Context()
    context.eval(PADDING + "function has(name) { return new RegExp(`(?<${name}>a+)`).test('a') }")
    assert context.call("has", "aUsersSecret")
    assert len(kept) >= 2
    assert b"aUsersSecret" not in b"".join([*kept, *kept.values()])
    outline = program_for("(?<aUsersSecret>a+)", "").store.recall("outline", pytest.fail)
    assert {"aUsersSecret": [1]} in outline


@pytest.mark.parametrize(
    ("script", "options"),
    [
        (PADDING + r"new RegExp('a search\\?', 'i').test('')", {}),
        (PADDING + "/no cache+/.test('')", {"cache": False}),
        ("/a snippet+/.test('')", {}),
        (PADDING + "try { new RegExp('malformed(') } catch {}", {}),
    ],
    ids=["plain text", "no cache", "snippet", "malformed"],
)
def test_what_is_not_kept(kept, script, options):
    Context(**options).eval(script)
    assert not kept


def test_a_flood_of_patterns_is_bounded_in_number(kept, monkeypatch):
    monkeypatch.setattr(stores, "MAX_ENTRIES", 20)
    Context().eval(PADDING + "for (let i = 0; i < 100; i++) new RegExp(`flood+${i}`).test('')")
    assert len(kept) == 20


def test_a_flood_of_patterns_is_bounded_in_size(kept, monkeypatch):
    monkeypatch.setattr(stores, "MAX_ENTRIES", 200)
    monkeypatch.setattr(stores, "MAX_TOTAL_SIZE", 50_000)
    Context().eval(PADDING + r"for (let i = 0; i < 99; i++) RegExp(`\\p{L}${i}`, 'u').test('é')")
    assert 10_000 < sum(map(len, kept.values())) <= 50_000
