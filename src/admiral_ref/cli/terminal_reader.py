"""The prompt on a real terminal: a panel above the line, Tab completion, history, and hidden decks."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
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
from admiral_ref.files.io.text import split_lines
from admiral_ref.orders.writing import deck_secret_index, die_secret_index
from admiral_ref.views.blocks import Block, Line, harmless
from admiral_ref.views.terminal.printing import wrapped

Completions = Callable[[str], Iterable[str]]  # from the text so far, the words that may come next
Panel = Callable[[int], Sequence[Line]]  # from a width, the lines to show above the prompt
_STYLES = {"bold": "bold", "cyan": "ansicyan", "red": "ansired", "yellow": "ansiyellow", "dim": "italic"}


class TerminalReader:
    def __init__(self, out: Output) -> None:
        self.out = out
        # Nothing here needs the cursor's position, and a terminal that never reports it would stall each line.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._history = _OrderHistory()
        self._news: deque[list[Block]] = deque()
        self._asking: tuple[Callable[[], str], Panel | None] = lambda: "", None
        self._prompt: PromptSession[str] = PromptSession(
            history=self._history,
            erase_when_done=True,
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=6,
            input_processors=[_HideDeck()],
        )

    def remember(self, lines: Iterable[str]) -> None:
        """Put lines in the history behind the up arrow."""
        for line in lines:
            self._history.append_string(line)

    def read(
        self, prompt: Callable[[], str], panel: Panel | None, completions: Completions | None, hidden: bool
    ) -> str:
        """Read a line or a paste. `prompt` is called again after any news, which may change the line's number."""
        self._asking = prompt, panel
        self._history.listening = completions is not None
        self._prompt.completer = _WordCompleter(completions) if completions else None
        self._show_waiting_news()
        try:
            message = self._panel_and_prompt()
            return self._prompt.prompt(message, is_password=hidden, pre_run=self._show_news_above_prompt)
        finally:
            self._history.listening = True
            self._show_waiting_news()

    def _panel_and_prompt(self) -> StyleAndTextTuples:
        (prompt, panel), width = self._asking, self.out.console.width
        above: StyleAndTextTuples = [
            (_STYLES.get(line.style, ""), harmless(part) + "\n")
            for line in (panel(width) if panel else ())
            for part in wrapped(line, width - 1)
        ]
        return [*above, ("bold", harmless(prompt()))]

    def interject(self, blocks: list[Block]) -> None:
        """Queue blocks from any thread, to be shown above the line that is being typed."""
        self._news.append(blocks)
        app = self._prompt.app
        if (loop := app.loop) and (context := app.context):
            with suppress(RuntimeError):  # that line has just ended, and the next will show it
                loop.call_soon_threadsafe(self._show_news_above_prompt, context=context.copy())

    def _show_news_above_prompt(self) -> None:
        """Show any waiting news above the panel, keeping what has been typed so far."""

        def show() -> None:
            self._show_waiting_news()
            self._prompt.message = self._panel_and_prompt()

        if self._news and self._prompt.app.is_running:
            run_in_terminal(show)

    def _show_waiting_news(self) -> None:
        while self._news:
            self.out.show(self._news.popleft())


class _OrderHistory(InMemoryHistory):
    """A history that keeps no dice, no answers, and above all no decks."""

    listening = True

    def append_string(self, string: str) -> None:
        """Add each line to the history while listening, except blank ones and those with a secret deck or die."""
        for line in split_lines(string):
            if self.listening and line.strip() and not (deck_secret_index(line) or die_secret_index(line)):
                super().append_string(line)


class _HideDeck(Processor):
    """A filter that shows stars in place of the cards, even when a deck is typed on the ordinary line."""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        text = "".join(fragment[1] for fragment in transformation_input.fragments)
        start = deck_secret_index(text)
        side = None if start is None else re.compile(r"\s*\S*\s?").match(text, start)
        if side is None:
            return Transformation(transformation_input.fragments)
        return Transformation([("", text[: side.end()] + "*" * (len(text) - side.end()))])


class _WordCompleter(Completer):
    def __init__(self, completions: Completions) -> None:
        self._completions = completions

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        begun = document.get_word_before_cursor(WORD=True)
        for word in self._completions(document.text_before_cursor):
            yield Completion(word + " ", -len(begun), display=word)
