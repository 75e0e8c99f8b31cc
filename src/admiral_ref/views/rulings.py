"""Facts, refusals and faults as sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from admiral_ref.files.faults import Fault
from admiral_ref.rules.facts import Fact, Refusal
from admiral_ref.rules.ruleset import GUNS, TORPEDO
from admiral_ref.views.blocks import Line
from admiral_ref.views.voice import Voice

Figures = dict[str, Any]
_STYLES = {
    **dict.fromkeys(("won", "drawn", "opened", "time_phase", "new_turn", "initiative_won", "card_turned"), "bold"),
    **dict.fromkeys(("wrecked", "sunk", "critical", "aground", "aground_reported", "left_table"), "bold red"),
    **dict.fromkeys(
        ("reminder", "undone_many", "overruled", "dropped", "dropped_aground", "torn_line", "torn_set_aside"), "yellow"
    ),
    **dict.fromkeys(("rules_house", "rules_own", "cards_own", "config_used", "yours"), "dim"),
}
_DETAILS = {
    *("hull_lost", "wrecked", "sunk", "critical", "no_critical", "timer_started", "coefficient_lost", "speed_lost"),
    *("torpedoed", "counted", "timer_ended", "burning", "nothing_counted", "reminder", "reminder_counted"),
    *("crit_unused", "yours", "changed", "line_changed", "assumed_speed", "assumed_card", "warn_speed"),
}


def ruling_lines(voice: Voice, facts: Iterable[Fact]) -> list[Line]:
    lines: list[Line] = []
    for code, group in groupby(facts, key=lambda each: each.code):
        all_figures = [each.figures for each in group]
        if code == "held_steady":
            ships = ", ".join(f"{each['unit']} {voice.number(each['cm'])} cm" for each in all_figures)
            lines.append(Line(voice("fact.held_steady", ships=ships)))
        elif code == "assumed_speed":
            ships = ", ".join(voice("fact.assumed_speed.ship", **each) for each in all_figures)
            lines.append(Line(voice("fact.assumed_speed", ships=ships), "dim", 1))
        else:
            lines += [line for figures in all_figures for line in _fact_lines(voice, code, figures)]
    return lines


def refusal_text(voice: Voice, refusal: Refusal) -> str:
    return " ".join(
        [_sentence(voice, refusal.key, refusal.figures), *(line.text for line in ruling_lines(voice, refusal.notes))]
    )


def refusal_lines(voice: Voice, refusal: Refusal, place: str = "") -> list[Line]:
    text = voice("refused", code=refusal.code, reason=_sentence(voice, refusal.key, refusal.figures))
    return [
        Line(f"{place}: {text}" if place else text, "red"),
        *(each._replace(indent=1) for each in ruling_lines(voice, refusal.notes)),
    ]


def fault_text(voice: Voice, fault: Fault) -> str:
    place = f"{fault.file}:{fault.line}" if fault.line else fault.file
    return f"{place}: {_sentence(voice, fault.key, fault.figures)}"


def position_text(voice: Voice, at: Sequence[float]) -> str:
    return voice("position", x=voice.rounded(at[0]), y=voice.rounded(at[1]), heading=heading_text(voice, at[2]))


def heading_text(voice: Voice, heading: float) -> str:
    return voice.number(round(heading, 1) % 360)


def aim_heading(voice: Voice, shot: Figures) -> str:
    """Who fires at whom, at what range and in which arc."""
    parts = [] if shot["range"] is None else [f"{voice.number(shot['range'])} cm"]
    if shot["band"] and parts:
        parts.append(voice("shot.band", band=shot["band"]))
    arc = voice("shot.end_on" if shot["end_on"] else "shot.beam")
    parts.append(arc if shot.get("bearing") is None else voice("shot.bearing", arc=arc, bearing=shot["bearing"]))
    key = "shot.guns" if shot["weapon"] == GUNS else "shot.torpedo"
    return f"{voice(key, attacker=shot['attacker'], target=shot['target'])}: {', '.join(parts)}"


def modifier_terms(voice: Voice, modifiers: Iterable[Sequence[Any]]) -> str:
    terms = []
    for name, value, kind, source in modifiers:
        mark = "" if name == "referee" else f", {voice.mark(kind, source)}"
        terms.append(f" {'-' if value < 0 else '+'} {abs(value)} ({voice.term(name)}{mark})")
    return "".join(terms)


def sum_text(voice: Voice, shot: Figures, die: str) -> str:
    base = f"{shot['base']} ({voice.term('coefficient' if shot['weapon'] == GUNS else 'torpedoes')})"
    terms = modifier_terms(voice, shot["modifiers"])
    if shot["formula"] == "multiply_modified":
        return f"{base} x [{die}{terms}]"
    return f"{base} {'+' if shot['formula'] == 'add' else 'x'} {die}{terms}"


def outcome_key(shot: Figures) -> str:
    if shot["weapon"] == TORPEDO and shot["severity"] != "miss":
        return "shot.torpedo_hit"
    return "shot.bounced" if shot["bounced"] else f"shot.{shot['severity']}"


def own_value_lines(voice: Voice, values: Iterable[Sequence[str]]) -> Iterator[Line]:
    by_source: dict[str, list[str]] = {}
    for owner, name, source in values:
        by_source.setdefault(source, []).append(voice("shot.value_of", unit=owner, field=name) if owner else name)
    for source, names in by_source.items():
        yield Line(voice("fact.yours", name=names, source=voice.term(source)), "dim", 1)


def _sentence(voice: Voice, key: str, figures: Figures) -> str:
    if "usage" in figures:
        figures = figures | {"usage": voice(f"usage.{figures['usage']}")}
    return voice(key, **figures)


def _fact_lines(voice: Voice, code: str, figures: Figures) -> Iterator[Line]:
    if code == "shot":
        yield from _shot_lines(voice, figures)
        return
    if code == "forced":
        return
    key = f"fact.{code}"
    if code == "changed":
        figures = figures | {name: _state_value(voice, figures["field"], figures[name]) for name in ("before", "after")}
        key += ".unit" if figures["unit"] else ""
    elif code in ("moved", "ran_on") and figures["cm"] < 0:
        key, figures = f"{key}.astern", figures | {"cm": -figures["cm"]}
    elif code.startswith("close_"):
        figures = figures | {"verb": voice("word.fire" if figures["weapon"] == GUNS else "word.torpedo")}
    elif code == "won":
        key += f".{figures['cause']}"
    text = voice(key, **figures)
    if figures.get("to"):
        text += f": {position_text(voice, figures['to'])}"
    if code == "turned" and figures["heading"] is not None:
        text += f": {voice('heading', heading=heading_text(voice, figures['heading']))}"
    if figures.get("mark"):
        text += f" ({voice.mark(*figures['mark'])})"
    if figures.get("rolled"):
        text += f" ({voice('rolled')})"
    caution = code.startswith(("warn_", "close_"))
    yield Line(text, "yellow" if caution else _STYLES.get(code, ""), int(code in _DETAILS or code.startswith("close_")))


def _shot_lines(voice: Voice, shot: Figures) -> Iterator[Line]:
    yield Line(aim_heading(voice, shot), "bold")
    die = f"{shot['roll']} ({shot['die']}{', ' + voice('rolled') if shot['rolled'] else ''})"
    yield Line(f"{sum_text(voice, shot, die)} = {shot['total']}", indent=1)
    modified = shot["roll"] + sum(modifier[1] for modifier in shot["modifiers"])
    yield Line(voice(outcome_key(shot), **shot, modified=modified), indent=1)
    if shot["assumed"]:
        yield Line(voice("shot.assumed", assumed=shot["assumed"]), "dim", 1)
    yield from own_value_lines(voice, shot["yours"])


def _state_value(voice: Voice, field: str, value: Any) -> Any:
    if field == "at" and value:
        return position_text(voice, list(value.values()))
    if field in ("timers", "markers", "reminders"):
        return ", ".join(f"{voice.term(name)} {count}" for name, count in value) or voice.term("none")
    if isinstance(value, bool):
        return voice.term("yes" if value else "no")
    if isinstance(value, dict):
        return value.get("unit", "...")
    if field == "islands":
        return len(value)
    return voice.term(value) if field == "status" and value else value or (0 if value == 0 else None)
