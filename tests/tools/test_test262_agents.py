"""`$262.agent`, and through it Atomics across threads."""

import threading

import pytest

from shapeling.embed.realms import create_realm
from shapeling.limits.cpython.entry import enter
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import Source
from tools.test262.agents import install_agent, stop_agents

PRELUDE = """
    const words = new Int32Array(new SharedArrayBuffer(8));
    function start(count, body) {
        while (count--) agent.start(`$262.agent.receiveBroadcast(buffer => {
            const words = new Int32Array(buffer); ${body}
        })`);
        agent.broadcast(words.buffer);
    }
    function report() { for (let text; ; ) if ((text = agent.getReport()) !== null) return text }
"""


def run(script):
    threads = threading.active_count()
    realm = create_realm()
    install_agent(realm, realm.global_object)
    try:
        enter(evaluate_script, realm, Source(PRELUDE + script, "test"))
        enter(realm.agent.run_until_idle)
    finally:
        stop_agents()
    assert threading.active_count() == threads
    return to_string(realm.global_object.get("result"))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            "start(2, 'for (let i = 9e3; i--; ) Atomics.add(words, 0, 1); $262.agent.report()');"
            "report(); report(); result = words[0]",
            "18000",
        ),
        (
            "start(1, '$262.agent.report(Atomics.wait(words, 1, 0))');"
            "while (!Atomics.notify(words, 1)); result = report()",
            "ok",
        ),
        (
            "start(1, 'while (!Atomics.notify(words, 0));');"
            "Atomics.waitAsync(words, 0, 0).value.then(outcome => result = outcome)",
            "ok",
        ),
        ("Atomics.waitAsync(words, 0, 0, 1).value.then(outcome => result = outcome)", "timed-out"),
        ("result = Atomics.waitAsync(words, 0, 0).async", "true"),
        (
            "result = []; Atomics.waitAsync(words, 0, 0).value.then(each => result.push(each));"
            "Atomics.notify(words, 0); Promise.resolve().then(() => result.push('next'))",
            "ok,next",
        ),
        ("start(1, 'throw new Error(1)'); result = report()", "The agent threw Error: 1"),
        ("start(1, 'for (;;);'); result = 'stopped'", "stopped"),
        ("start(1, 'Atomics.wait(words, 0, 0)'); result = 'stopped'", "stopped"),
    ],
)
def test_agents_do_their_work_and_none_is_left(script, expected):
    assert run(script) == expected
