"""Puts a realm together from the built-ins and the compiler."""

from __future__ import annotations

import shapeling.builtins
from shapeling.compiler import Compiler
from shapeling.runtime.agent import Agent
from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


def create_realm(agent: Agent | None = None, compiler: Compiler | None = None) -> Realm:
    """A realm with the standard globals and none of the host's."""
    return Realm(shapeling.builtins, compiler or Compiler(), agent)
