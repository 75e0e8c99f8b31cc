"""Where the owner's files are, and the admiral.yaml that puts them in force."""

import os
from pathlib import Path

from platformdirs import user_config_path

from admiral_ref.files.definitions.library import HOUSE_NAME, given_sources
from admiral_ref.files.io.text import bundled, is_file
from admiral_ref.files.sheets.sheet import WORKBOOK_SUFFIX
from admiral_ref.files.signatures import CONFIG_NAME
from admiral_ref.files.writer import write_file
from admiral_ref.interview.dialogue import Dialogue
from admiral_ref.interview.document import Document
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.voice import LANGUAGES, voice_of


class Folder:
    """The files that admiral.yaml names, or else new ones beside it. A file that it names may have been deleted."""

    def __init__(self, talk: Dialogue) -> None:
        self._talk = talk
        places = Path(CONFIG_NAME), user_config_path("admiral-ref", appauthor=False) / CONFIG_NAME
        self.config = next(filter(is_file, places), places[0])
        named = self._named()
        is_ours = named.rules in (None, HOUSE_NAME) or Path(named.rules or "").is_relative_to(bundled())
        workbooks = [each for each in named.ships if each.lower().endswith(WORKBOOK_SUFFIX)]
        self.rules = self._usual("rules") if is_ours else _shortest(named.rules or "")
        self.workbook = _shortest(workbooks[-1]) if workbooks else self._usual("ships")

    @property
    def sources(self) -> Sources:
        """Return the ruleset with every file of cards that is there."""
        ships = dict.fromkeys((*self._named().ships, os.path.abspath(self.workbook)))
        return Sources(os.path.abspath(self.rules), tuple(filter(os.path.exists, ships)))

    @property
    def is_in_force(self) -> bool:
        return self._named().rules == os.path.abspath(self.rules)

    def put_in_force(self) -> None:
        """Name the ruleset and the workbook in admiral.yaml, beside whatever it has."""
        voice, named = self._talk.voice, self._named()
        document = before = Document.read(self.config, voice("setup.file.config"))
        if not self.is_in_force:
            old = f"{voice.key('rules')}: {document.get('rules')}"
            if not named.rules or self._talk.agrees("setup.replace", file=str(self.config), old=old):
                document = document.changed(("rules",), self.rules.name, (voice.key("rules"),))
        if os.path.abspath(self.workbook) not in named.ships and is_file(self.workbook):
            others = _listed(document.get("ships"))
            ships = [*others, self.workbook.name] if others else self.workbook.name
            document = document.changed(("ships",), ships, (voice.key("ships"),))
        if document is not before:
            write_file(self.config, document.text.encode(), "config", "anything")

    def _named(self) -> Sources:
        document = Document.read(self.config)
        rules, ships = ([each.replace("\\", "/") for each in _listed(document.get(key))] for key in ("rules", "ships"))
        return given_sources(rules[0] if rules else None, ships, self.config.parent)

    def _usual(self, kind: str) -> Path:
        """Return the usual path for a file. One that was begun in the other language goes first."""
        voices = self._talk.voice, *map(voice_of, LANGUAGES)
        paths = [self.config.with_name(voice(f"setup.name.{kind}")) for voice in voices]
        return next(filter(is_file, paths), paths[0])


def _listed(value: object) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def _shortest(path: str) -> Path:
    return Path(path).relative_to(Path.cwd()) if Path(path).is_relative_to(Path.cwd()) else Path(path)
