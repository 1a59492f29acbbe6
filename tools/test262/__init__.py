"""Runs test262, the ECMAScript conformance suite: `python -m tools.test262 --help`."""
