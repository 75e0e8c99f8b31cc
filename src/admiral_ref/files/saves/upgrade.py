"""Whatever an earlier release stored passes through one step here for each version since. The file is not changed."""

from admiral_ref.files.saves.seal import Stored
from admiral_ref.orders.keywords import CORE_KEYWORDS

# The words that version 1 wrote. It left a name bare unless it was like a keyword of that day.
_WORDS_OF_VERSION_1 = """
    speed move port starboard at fire torpedo withdraw aground done range beam end-on clear mod roll crit damage
    deck initiative next steady time place tape set hit timer note force end side formation island table add
    sequence dice mark unmark rules computer
"""
KEYWORDS_OF_VERSION = {1: CORE_KEYWORDS.only(_WORDS_OF_VERSION_1.split())}


def _upgrade_version_1_in_place(stored: Stored) -> None:
    if "order" in stored:
        stored["keywords"] = 1
    elif "lines" in stored:
        for line in stored["lines"]:
            _upgrade_version_1_in_place(line)
    elif "state" in stored:
        stored["state"]["modules"] = []


_STEPS = (_upgrade_version_1_in_place,)
VERSION = len(_STEPS) + 1


def upgrade(stored: Stored, version: int) -> Stored:
    """Convert a header, a later line or a sealed copy in place from `version` to the present one, and return it."""
    for step in _STEPS[version - 1 :]:
        step(stored)
    return stored
