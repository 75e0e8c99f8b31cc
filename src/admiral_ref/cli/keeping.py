"""The prompt's own files: a set-up saved as a scenario, a game whose file has gone, and the way back to it."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Reader
from admiral_ref.desk.desk import Desk
from admiral_ref.files.io.faults import BadFile
from admiral_ref.files.io.text import is_file, read_text
from admiral_ref.files.io.usage import is_input, recording_usage
from admiral_ref.files.writer import unused_name
from admiral_ref.messages.replies import LeftGame, Saving
from admiral_ref.orders.names import fold
from admiral_ref.orders.vocabulary import NO_WORDS, YES_WORDS
from admiral_ref.rules.facts.language import Incomplete
from admiral_ref.rules.model.settings import LARGEST_NUMBER
from admiral_ref.views.blocks import Picture


class PromptFiles:
    """Writes the files that are asked for at the prompt."""

    def __init__(self, out: Output, desk: Desk, reader: Reader) -> None:
        self.out, self.desk, self.reader = out, desk, reader
        self._scenarios_written: set[str] = set()

    def save_scenario(self, name: str) -> None:
        """Write the set-up as a scenario. It replaces only an unedited one that was written for this game.

        Refuse an empty name.
        """
        path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
        text = self.desk.export_set_up(path.stem, self.out.voice.language)
        if not name:
            raise Incomplete(usage="save")
        self.out.write_file(path, text, "scenario", "anything" if self._is_unedited_set_up(path) else "empty")
        self._scenarios_written.add(text)

    def offer_to_write_again(self, bad: BadFile) -> bool:
        """Offer to write the game again if its file is gone or replaced. Say whether it was written."""
        keys = {fault.said[0] for fault in bad.faults if isinstance(fault.said, tuple)}
        path = self.desk.file
        if path is None or not keys & {"game.gone", "game.replaced"}:
            return False
        if os.path.lexists(path):
            path = unused_name(path.parent, f"{path.stem}-", ".jsonl")
        try:
            answer = self.reader.read(self.out.voice("ask.write_again", file=str(path)) + " ")
        except KeyboardInterrupt:
            return False
        except EOFError:
            # Nobody is left to ask, and the game would be lost.
            answer = ""
        if fold(answer.strip()) in NO_WORDS:
            return False
        if fold(answer.strip()) not in ("", *YES_WORDS):
            self.reader.push_back(answer)
        try:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
            self.desk.save_as(path)
        except BadFile as failed:
            self.out.show(self.out.fault_lines(failed))
            return False
        self.out.tell([Saving(file=str(path))])
        return True

    def show_how_to_resume(self) -> None:
        """Catch up with the saved game, offering to write it again if it is bad, and show how to resume it."""
        try:
            self.desk.catch_up()
        except BadFile as bad:
            self.out.show(self.out.fault_lines(bad))
            if not self.offer_to_write_again(bad):
                return
        if self.desk.file:
            self.out.tell([*self.desk.notices(), LeftGame()])
            # On a row of its own, and never wrapped, so that it can be pasted.
            self.out.show([Picture([[(f"admiral play {quote_for_shell(self.desk.file)}", "bold")]])])

    def _is_unedited_set_up(self, path: Path) -> bool:
        """Say whether the file is a scenario that was written for this game, and has not been edited since."""
        if not is_file(path) or is_input(path):
            return False
        with recording_usage():
            text = read_text(path, LARGEST_NUMBER).replace("\r\n", "\n")
        return text in self._scenarios_written or text in self.desk.earlier_set_ups(path.stem)


def quote_for_shell(path: Path) -> str:
    """Quote the path for a shell. Double quotes are the only ones that all of Windows' shells share."""
    text = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    if re.fullmatch(r"[\w./:-]+", text):
        return text
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
