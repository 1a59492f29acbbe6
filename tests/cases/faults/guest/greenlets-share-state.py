"""Greenlets that switch in callbacks do not change each other's depth."""

import sys

import greenlet

import shapeling

hub = greenlet.getcurrent()


def request(source):
    def run():
        ctx = shapeling.Context()
        ctx.globals["query"] = lambda: hub.switch()
        try:
            return ctx.eval(source)
        except shapeling.JSError as error:
            return error.message

    return greenlet.greenlet(run)


first = request("query()")
second = request("query(); function depth(n) { return n && depth(n - 1) + 1 } depth(2000)")
first.switch(), second.switch(), first.switch()
result = second.switch()
sys.exit(0 if result == 2000 else f"recursing 2,000 deep gave: {result}")
