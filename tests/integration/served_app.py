"""A WSGI application that renders with a shared context, and runs rules in new ones."""

import json
import os
import time
from urllib.parse import parse_qsl

import shapeling

shared = shapeling.Context(time_limit=60)
shared.globals["query"] = lambda user: time.sleep(0.002) or user.upper()
shared.eval("""
    var current;
    function render(user) {
      current = user;
      const name = query(user);
      return JSON.stringify({ name, current, token: Math.random() });
    }
    render("warm-up")""")


def run_rule(source, time_limit="60"):
    with shapeling.Context(time_limit=float(time_limit), memory_limit=32 << 20) as context:
        try:
            # Beside threads that spin, even this can outlast a short limit.
            context.globals["query"] = lambda: time.sleep(0.002)
            return context.eval(f"(async () => {{ {source} }})()").result()
        except shapeling.LimitError as error:
            return type(error).__name__
        except shapeling.JSError as error:
            return error.name


def application(environ, start_response):
    query = dict(parse_qsl(environ["QUERY_STRING"]))
    if "user" in query:
        result = json.loads(shared.call("render", query["user"]))
    else:
        result = run_rule(**query)
    start_response("200 OK", [("Content-Type", "application/json")])
    return [json.dumps({"worker": os.getpid(), "result": result}).encode()]
