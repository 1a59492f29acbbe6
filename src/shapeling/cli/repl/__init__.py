"""The read-eval-print loop."""

import os
from argparse import Namespace

from shapeling.embed.errors import ExitError

from ..output import is_terminal
from .loop import Repl

__stops__ = "in calls"


def start(options: Namespace) -> int:
    repl: Repl
    if os.isatty(0) and is_terminal("stdout"):
        from .interactive import InteractiveRepl

        repl = InteractiveRepl(options)
    else:
        from .piped import PipedRepl

        repl = PipedRepl(options)
    with repl.session:
        try:
            return repl.run()
        except ExitError as exit:
            return exit.code
