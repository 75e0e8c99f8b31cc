"""What `check` found, as lines and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from admiral_ref.views.blocks import Line
from admiral_ref.views.data import fault_data
from admiral_ref.views.rulings import fault_text
from admiral_ref.views.terminal.examples import example_data, example_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.desk.checks.cards import CardsGiven
    from admiral_ref.desk.checks.json_shapes import FindingsData
    from admiral_ref.desk.checks.still_ours import OurValue
    from admiral_ref.desk.file_check import Findings

_MOST_SHIPS, _MOST_GROUPS_OF_SHIPS = 8, 5


def findings_blocks(voice: Voice, file: str, findings: Findings) -> Iterator[Line]:
    """Word the faults, warnings and notices, then the verdict, and last what is still ours."""
    review, faults = findings.review, findings.faults
    differing = [each for each in review.examples if each.replay.differences] if review else []
    for fault in faults:
        yield Line(fault_text(voice, fault), "red")
        if review and isinstance(fault.said, tuple) and fault.said[0] == "advice.example.differs":
            yield from example_lines(voice, review.rules, differing.pop(0))
    yield from (Line(fault_text(voice, each), "yellow") for each in findings.warnings)
    yield from (Line(fault_text(voice, each)) for each in findings.notices)
    if review and review.replays and review.replays.given:
        yield Line(voice("advice.examples", agree=review.replays.agreeing, given=review.replays.given))
    verdict = "check.faults" if faults else "check.doubts" if findings.warnings else "check.sound"
    yield Line(voice(verdict, file=file, kind=f"{findings.kind} file", faults=len(faults)), "bold")
    if review and review.still_ours is not None:
        yield from _still_ours_lines(voice, review.still_ours)
    if review and review.cards:
        yield Line("")
        yield from _cards_lines(voice, review.cards)


def findings_data(file: str, findings: Findings) -> FindingsData:
    data: FindingsData = {
        "file": file,
        "kind": findings.kind,
        "ok": not findings.faults,
        "faults": [fault_data(each) for each in findings.faults],
        "warnings": [fault_data(each) for each in findings.warnings],
        "notices": [fault_data(each) for each in findings.notices],
    }
    if not (review := findings.review):
        return data
    if replays := review.replays:
        ruled = [example_data(review.rules, each) for each in review.examples]
        data["examples"] = {"given": replays.given, "agree": replays.agreeing, "ruled": ruled}
    if review.still_ours is not None:
        data["still_ours"] = [
            {"group": each.group, "key": each.key, "source": each.mark, "entries": list(each.entries)}
            for each in review.still_ours
        ]
    if cards := review.cards:
        data["cards"] = {
            "yours": cards.yours,
            "partly_ours": cards.partly_ours,
            "lacking": cards.lacking,
            "others": cards.others,
            "needed": cards.needed,
        }
    return data


def _still_ours_lines(voice: Voice, values: list[OurValue]) -> Iterator[Line]:
    """Yield the lines that list which values in force are still ours, by mark and then by group."""
    if not values:
        yield Line(voice("advice.ours.nothing"))
    for mark in ("house", "reading"):
        if marked := [each for each in values if each.mark == mark]:
            yield Line("")
            yield Line(voice(f"advice.ours.{mark}"), "bold")
        for group, members in groupby(marked, key=lambda each: each.group):
            keys = ", ".join(_key_text(voice, each) for each in members)
            yield Line(f"{voice(f'advice.group.{group}')}: {keys}", indent=1)


def _key_text(voice: Voice, value: OurValue) -> str:
    entries = ", ".join(map(voice.key, value.entries))
    return voice.key(value.key) + (f" ({entries})" if entries else "")


def _cards_lines(voice: Voice, cards: CardsGiven) -> Iterator[Line]:
    """Yield the lines that say which ships' cards are the user's own, partly ours, or lacking values."""
    if not (cards.yours or cards.partly_ours or cards.lacking):
        yield Line(voice("advice.cards.none.needed" if cards.needed else "advice.cards.none", names=cards.needed))
        return
    yield Line(voice("advice.cards"), "bold")
    if cards.yours:
        yield Line(voice("advice.cards.yours", ships=_ships_text(voice, cards.yours)), indent=1)
    for sentence, ships in (("advice.cards.lacking", cards.lacking), ("advice.cards.partly", cards.partly_ours)):
        by_values: dict[tuple[str, ...], list[str]] = {}
        for ship, names in ships.items():
            by_values.setdefault(tuple(names), []).append(ship)
        groups = list(by_values.items())
        for values, sharing in groups[:_MOST_GROUPS_OF_SHIPS]:
            yield Line(voice(sentence, ships=_ships_text(voice, sharing), names=values), indent=1)
        if rest := sum(len(sharing) for _, sharing in groups[_MOST_GROUPS_OF_SHIPS:]):
            yield Line(voice("advice.cards.more", count=rest), indent=1)
    if cards.others:
        sentence = "advice.cards.others.needed" if cards.needed else "advice.cards.others"
        yield Line(voice(sentence, count=cards.others), indent=1)


def _ships_text(voice: Voice, ships: list[str]) -> str:
    if len(ships) <= _MOST_SHIPS:
        return ", ".join(ships)
    return voice("advice.cards.and_more", ships=ships[: _MOST_SHIPS - 1], count=len(ships) - _MOST_SHIPS + 1)
