"""The ruleset, which is all that the interview remembers. It is read afresh each time, as it may be edited meanwhile.

Comments at its end list the questions that have been answered, and a checksum of each value that was written. A value
with no checksum is the owner's own work, and they are asked before it is replaced.
"""

import re
from pathlib import Path
from textwrap import wrap
from zlib import crc32

from admiral_ref.desk.checks.checked_rules import CheckedRules
from admiral_ref.desk.checks.formulas import formula_warnings
from admiral_ref.desk.checks.tables import table_warnings
from admiral_ref.files.definitions.ruleset import RulesetFile, house_rules, read_ruleset_file
from admiral_ref.files.io.faults import BadFile, Fault
from admiral_ref.files.io.usage import recording_usage
from admiral_ref.files.writer import write_file
from admiral_ref.interview.dialogue import Declined, Dialogue
from admiral_ref.interview.document import Changes, Document, Keys, Value, one_line
from admiral_ref.orders.numbers import write_number
from admiral_ref.rules.model.formulas.formula import Formula
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.views.blocks import Line
from admiral_ref.views.voice import Voice

WEAPONS = ("guns", "torpedoes")
_RECORD = re.compile(r"^# setup: ([\w ]*)(?:\r?\n|\Z)", re.MULTILINE)
# A second row of one name may be meant as another row, so these get no checksum, and the owner is always asked.
_NAMED_ROWS = ("modifiers", "criticals", "damage_steps", "examples")


class Answers:
    def __init__(self, path: Path, talk: Dialogue) -> None:
        self.path, self._talk, self._voice = path, talk, talk.voice
        blank = Document(path, self._voice("setup.file.rules", file=path.name))
        self._start = self._with_changes(blank, house_bands(self._voice), "").text

    @property
    def document(self) -> Document:
        return Document.read(self.path, self._start)

    @property
    def answered(self) -> list[str]:
        return _record_in(self.document)

    @property
    def rules(self) -> Ruleset:
        return _read_quietly(self.document).rules

    def faults(self) -> list[Fault]:
        return _faults_in(self.document)

    def formulas_with(self, changes: Changes) -> tuple[Formula, ...]:
        """List the formulas that the ruleset would have with these changes, or none if it would have a fault."""
        try:
            return _read_quietly(self._with_changes(self.document, changes, "")).rules.all_formulas
        except BadFile:
            return ()

    def warnings(self) -> list[Fault]:
        """List `check`'s warnings on formulas and tables, bar what is merely unused. A faulty file gives none."""
        try:
            checked = CheckedRules("", _read_quietly(self.document))
        except BadFile:
            return []
        found = (each.said for each in (*formula_warnings(checked), *table_warnings(checked)))
        return [Fault("", 0, said) for said in found if isinstance(said, tuple) and ".unused." not in said[0]]

    def change(self, question: str, changes: Changes, *, is_sure: bool = False) -> None:
        """Make the changes, save the file and show what was written. Raise any fault that they would bring into it.

        Unless the owner `is_sure`, they are asked before a value of their own is replaced.
        """
        before = self.document
        known = [_gist(each) for each in _faults_in(before)]
        if new := [
            each for each in _faults_in(self._with_changes(before, changes, question)) if _gist(each) not in known
        ]:
            raise BadFile(Fault("", 0, each.said) for each in new)
        lost = [
            self._line(keys, old)
            for keys, value in changes.items()
            if (old := before.get(*keys)) not in (None, value) and _checksum(keys, old) not in _record_in(before)
        ]
        if lost and not is_sure and not self._talk.agrees("setup.replace", file=str(self.path), old="\n  ".join(lost)):
            raise Declined
        write_file(self.path, self._with_changes(self.document, changes, question).text.encode(), "ruleset", "anything")
        self._talk.show(Line(self._line(*each), "cyan", 1) for each in changes.items() if each[1] is not None)

    def _with_changes(self, document: Document, changes: Changes, question: str) -> Document:
        record = [*_record_in(document), question]
        document = Document(self.path, _RECORD.sub("", document.text))
        # Removals go last, so that a table is not dropped only to be begun again.
        for keys, value in sorted(changes.items(), key=lambda each: each[1] is None):
            if (old := document.get(*keys)) == value:
                continue
            remark = (
                self._voice(f"setup.{question}.title") if question and (len(keys) == 1 or keys[0] in WEAPONS) else ""
            )
            if len(keys) > 1 and keys[0] not in WEAPONS and not document.get(keys[0]):
                document = self._with_heading(document, str(keys[0]))
            document = document.changed(keys, value, self._spelt(keys), remark)
            record = [each for each in record if each != _checksum(keys, old)]
            record += [_checksum(keys, value)] if value and keys[0] not in _NAMED_ROWS else []
        newline = "\r\n" if "\r\n" in document.text else "\n"
        lines = [f"# setup: {line}" for line in wrap(" ".join(dict.fromkeys(record)), 100)]
        return Document(self.path, newline.join([document.text.rstrip(), "", *lines, ""]))

    def _with_heading(self, document: Document, table: str) -> Document:
        """Return the document with a comment at its end for the table that is about to be begun there."""
        heading = f"# {self._voice(f'setup.{table}.title')}"
        if heading in document.text or document.has(table):
            return document
        newline = "\r\n" if "\r\n" in document.text else "\n"
        return Document(self.path, newline.join([document.text.rstrip(), "", heading, ""]))

    def _spelt(self, keys: Keys) -> Keys:
        """Return the keys in the interview's language. The name of a row is the owner's, and stays."""
        ours = len(keys) if keys[0] in WEAPONS else 1
        return (*(self._voice.key(str(each)) for each in keys[:ours]), *keys[ours:])

    def _line(self, keys: Keys, value: Value) -> str:
        return one_line(value) if isinstance(keys[-1], int) else f"{self._spelt(keys)[-1]}: {one_line(value)}"


def house_bands(voice: Voice) -> Changes:
    """Return our range bands, each with a source that says so. A ruleset cannot be without bands."""
    source = {voice.key("source"): voice("setup.house_values")}
    return {
        ("bands", f"d{die}"): {voice.key(band.name): write_number(band.edge) for band in bands} | source
        for die, bands in house_rules().bands.items()
    }


def _record_in(document: Document) -> list[str]:
    return " ".join(_RECORD.findall(document.text)).split()


def _checksum(keys: Keys, value: Value) -> str:
    return f"{crc32(repr((keys, value)).encode()):08x}"[:5]


def _read_quietly(document: Document) -> RulesetFile:
    # The notices of a file that is half written would only be in the way.
    with recording_usage():
        return read_ruleset_file(document.path, text=document.text)


def _faults_in(document: Document) -> list[Fault]:
    try:
        _read_quietly(document)
    except BadFile as bad:
        return bad.faults
    return []


def _gist(fault: Fault) -> str:
    """Return what tells a fault from others, without the numbers of lines, which move."""
    return re.sub(r"'(?:first|second|other)': \d+", "", repr(fault.said))
