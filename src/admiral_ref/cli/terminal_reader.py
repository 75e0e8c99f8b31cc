"""The prompt on a real terminal: a panel above the line, Tab completion, history, and hidden decks."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.shortcuts import CompleteStyle

from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Completions, Panel, Reader
from admiral_ref.files.text import split_lines
from admiral_ref.orders.writing import deck_starts, die_starts
from admiral_ref.views.blocks import Block, harmless
from admiral_ref.views.terminal import wrapped

_STYLES = {"bold": "bold", "cyan": "ansicyan", "red": "ansired", "yellow": "ansiyellow", "dim": "italic"}


class TerminalReader(Reader):
    def __init__(self, out: Output) -> None:
        super().__init__(out)
        # Nothing here needs the cursor's position, and a terminal that never reports it would stall each line.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._history = _OrdersOnly()
        self._news: deque[list[Block]] = deque()
        self._asking: tuple[str, Panel | None] = "", None
        self._prompt: PromptSession[str] = PromptSession(
            history=self._history,
            erase_when_done=True,
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=6,
            input_processors=[_HideDeck()],
        )

    @property
    def echoes(self) -> bool:
        return False

    def remember(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._history.append_string(line)

    def _read(self, prompt: str, panel: Panel | None, completions: Completions | None, hidden: bool) -> str:
        self._asking = prompt, panel
        self._history.listening = completions is not None
        self._prompt.completer = _Words(completions) if completions else None
        self._show_the_news()
        try:
            return self._prompt.prompt(self._message(), is_password=hidden, pre_run=self._make_room_for_news)
        finally:
            self._history.listening = True
            self._show_the_news()

    def _message(self) -> StyleAndTextTuples:
        (prompt, panel), width = self._asking, self.out.console.width
        above: StyleAndTextTuples = [
            (_STYLES.get(line.style, ""), harmless(part) + "\n")
            for line in (panel(width) if panel else ())
            for part in wrapped(line, width - 1)
        ]
        return [*above, ("bold", harmless(self.renumber() if panel and self.renumber else prompt))]

    def interject(self, blocks: list[Block]) -> None:
        self._news.append(blocks)
        app = self._prompt.app
        if (loop := app.loop) and (context := app.context):
            with suppress(RuntimeError):  # that line has just ended, and the next will show it
                loop.call_soon_threadsafe(self._make_room_for_news, context=context.copy())

    def _make_room_for_news(self) -> None:
        """Above the panel, and what has been typed stays."""

        def show() -> None:
            self._show_the_news()
            self._prompt.message = self._message()

        if self._news and self._prompt.app.is_running:
            run_in_terminal(show)

    def _show_the_news(self) -> None:
        while self._news:
            self.out.show(self._news.popleft())


class _OrdersOnly(InMemoryHistory):
    """No dice, no answers, and above all no decks."""

    listening = True

    def append_string(self, string: str) -> None:
        for line in split_lines(string):
            if self.listening and line.strip() and not (deck_starts(line) or die_starts(line)):
                super().append_string(line)


class _HideDeck(Processor):
    """Stars in place of the cards, even when a deck is typed on the ordinary line."""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        text = "".join(fragment[1] for fragment in transformation_input.fragments)
        start = deck_starts(text)
        side = None if start is None else re.compile(r"\s*\S*\s?").match(text, start)
        if side is None:
            return Transformation(transformation_input.fragments)
        return Transformation([("", text[: side.end()] + "*" * (len(text) - side.end()))])


class _Words(Completer):
    def __init__(self, completions: Completions) -> None:
        self._completions = completions

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        begun = document.get_word_before_cursor(WORD=True)
        for word in self._completions(document.text_before_cursor):
            yield Completion(word + " ", -len(begun), display=word)
