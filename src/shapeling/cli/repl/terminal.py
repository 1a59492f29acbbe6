"""Reading entries at a terminal, with editing, history, highlighting and completion."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions, is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style
from pygments.lexers.javascript import JavascriptLexer

from .entries import is_unfinished

__stops__ = "in calls"

_INDENT: Final = "  "
# Only the terminal's own colours, which suit its background.
_STYLE: Final = {
    "pygments.keyword": "ansimagenta",
    "pygments.keyword.constant": "ansiyellow",
    "pygments.operator.word": "ansimagenta",
    "pygments.name.builtin": "ansicyan",
    "pygments.name.exception": "ansicyan",
    "pygments.literal.string": "ansigreen",
    "pygments.literal.number": "ansiyellow",
    "pygments.comment": "ansibrightblack",
}


class Terminal:
    def __init__(self, complete: Callable[[str], tuple[str, list[str]]]) -> None:
        self._session: PromptSession[str] = PromptSession(
            "> ",
            multiline=True,
            prompt_continuation="| ",
            history=_open_history(),
            lexer=PygmentsLexer(JavascriptLexer),
            style=Style.from_dict(_STYLE),
            include_default_pygments_style=False,
            completer=_Completer(complete),
            complete_while_typing=False,
            complete_in_thread=True,  # It may have to wait for a timer to finish.
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=4,
            key_bindings=self._bind_keys(),
            enable_suspend=True,
        )
        self._is_cancelled = False

    @property
    def had_text(self) -> bool:
        """Whether anything was typed at the latest prompt."""
        return bool(self._session.default_buffer.text)

    def read(self) -> str:
        """Raises EOFError for Ctrl-D, and KeyboardInterrupt for Ctrl-C."""
        try:
            return self._session.prompt(pre_run=self._exit_if_cancelled)
        finally:
            self._is_cancelled = False

    def cancel(self) -> None:
        """End another thread's `read`."""
        self._is_cancelled = True
        if (loop := self._session.app.loop) is not None:
            loop.call_soon_threadsafe(self._exit_if_cancelled)

    def _exit_if_cancelled(self) -> None:
        app = self._session.app
        if self._is_cancelled and app.future is not None and not app.future.done():
            app.exit(exception=EOFError)

    def _bind_keys(self) -> KeyBindings:
        keys = KeyBindings()

        @Condition
        def is_indenting() -> bool:
            document = self._session.default_buffer.document
            return "\n" in document.text and not document.current_line_before_cursor.strip()

        @keys.add("enter", filter=~is_searching)
        def finish_or_continue(event: KeyPressEvent) -> None:
            buffer = event.current_buffer
            if buffer.complete_state and buffer.complete_state.current_completion:
                buffer.complete_state = None
            elif is_unfinished(buffer.text):
                add_line(event)
            else:
                buffer.validate_and_handle()

        @keys.add("escape", "enter", filter=~is_searching)
        def add_line(event: KeyPressEvent) -> None:
            buffer = event.current_buffer
            line = buffer.document.current_line_before_cursor
            indent = line[: len(line) - len(line.lstrip())]
            if line.endswith(("{", "[", "(")):
                indent += _INDENT
            # Spaces inside a template literal would be part of its value.
            in_template = len(re.findall(r"(?<!\\)`", buffer.document.text_before_cursor)) % 2
            buffer.insert_text("\n" if in_template or line.endswith("\\") else f"\n{indent}")

        @keys.add("tab", filter=is_indenting & ~has_completions)
        def indent(event: KeyPressEvent) -> None:
            event.current_buffer.insert_text(_INDENT)

        def close_bracket(event: KeyPressEvent) -> None:
            buffer = event.current_buffer
            is_in_template = buffer.document.text_before_cursor.count("`") % 2
            if buffer.document.current_line_before_cursor.endswith(_INDENT) and not is_in_template:
                buffer.delete_before_cursor(len(_INDENT))
            buffer.insert_text(event.data)

        for bracket in "}])":
            keys.add(bracket, filter=is_indenting & ~is_searching)(close_bracket)
        return keys


class _Completer(Completer):
    def __init__(self, complete: Callable[[str], tuple[str, list[str]]]) -> None:
        self._complete = complete

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        start, names = self._complete(document.text_before_cursor)
        for name in names:
            yield Completion(name, -len(start))


def _open_history() -> History:
    name = os.environ.get("SHAPELING_HISTORY")
    if name == "":
        return InMemoryHistory()
    path = Path(name) if name else user_state_path("shapeling", appauthor=False) / "history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))  # People type secrets.
    except OSError as error:
        print(f"History will not be saved: cannot write {path}: {error.strerror}", file=sys.stderr)
        return InMemoryHistory()
    return FileHistory(path)
