"""Pages to print and to share. Each is one file that asks for nothing from a network."""

from __future__ import annotations

import re
from functools import cache, partial
from math import cos, dist, radians, sin
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from admiral_ref.files.definitions.library import has_own_rules
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import CriticalHit, Shot, ShotByHand
from admiral_ref.rules.facts.words import AFLOAT, MISS, ON_TABLE
from admiral_ref.rules.model.plane import Point, ahead
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import CORE_SETTINGS
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.model.weapons import Steps, Weapon
from admiral_ref.views import explain, log, rulebook, rulings, status
from admiral_ref.views.blocks import Line, harmless
from admiral_ref.views.pages.chart import Chart, bows_and_sterns, hull_outline
from admiral_ref.views.pages.frame import PAPER, PHONE, TABLE_SCREEN, WIDE, Format, Frame
from admiral_ref.views.pages.lettering import text_width
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.battle_summary import BattleSummary, TurnSummary
    from admiral_ref.analysis.listings import ScenarioListing, ShipSheet
    from admiral_ref.analysis.standing import Overview
    from admiral_ref.referee.view import View

# The laws and settings that the printed sheet gives under each heading.
QUICK_REFERENCE = {
    "sequence": "deck initiative initiative_die initiative_adds_admiral admiral_value alternate time_order sinking",
    "movement": "cm_per_knot speed_change astern_speed max_turn turn_run aground_speed_share aground_hull_share",
    "guns": "one_attack sight side_arc total miss_at armour heavy_share light_share bounce_damage critical",
    "torpedoes": "torpedo torpedo_range torpedo_die torpedo_miss_at torpedo_knots torpedo_slows torpedo_reload",
}
_SMALLEST_FONT, _LARGEST_FONT, _PAGE_CM = 0.22, 0.35, 18
_TURNS_OF_WAKE = 3
# The phones load the chart's script and style from here. A page to share holds a copy.
_STATIC = Path(__file__).parents[2] / "server" / "static"


class Counter(NamedTuple):
    """A ship's paper counter in cm, with the place of her name measured from the tower."""

    width: float
    height: float
    font: float
    x: float
    y: float


def sheets_page(voice: Voice, scenario: ScenarioListing, sheets: dict[str, ShipSheet]) -> str:
    """Return the HTML page to print for a scenario. `sheets` holds each unit's sheet, by her name."""
    game = scenario.overview.game
    cards: dict[str, list[Unit]] = {}
    for unit in game.units:
        cards.setdefault(sheets[unit.name].card or unit.name, []).append(unit)

    return _render_template(
        "sheets.html",
        voice,
        scenario.overview,
        charts=_set_up_charts(voice, scenario.overview),
        texts=scenario.texts,
        briefing=_paragraphs(rulings.ruling_lines(voice, scenario.briefing)),
        rolling=scenario.roll_admirals,
        reference=_quick_reference(voice, game),
        grids=rulebook.ruleset_tables(voice, game.rules),
        sheets=sheets,
        cards=cards,
        fact_text=rulings.fact_text,
        counts_text=status.counts_text,
        hull_outline=hull_outline,
        counters={unit.name: counter_for(unit) for unit in game.units},
        ray=lambda angle, length: f"{length * sin(radians(angle)):.3f},{-length * cos(radians(angle)):.3f}",
    )


def _set_up_charts(voice: Voice, overview: Overview) -> list[Chart]:
    """Chart the whole table, and the ships more closely too if that shows names that the first has no room for."""
    whole, close = (Chart(voice, overview.game, overview.drawings, PAPER) for _ in range(2))
    close.close_in(can_zoom=False)
    return [whole, close] if 2 * len(close.layout.key) + 2 < len(whole.layout.key) else [whole]


def _quick_reference(voice: Voice, game: Known) -> dict[str, list[tuple[str, str]]]:
    """Return, by their headings, the rules for the reference page with their marks."""
    rules = game.rules
    topics = {topic: names.split() for topic, names in QUICK_REFERENCE.items()}
    listed = {"severity_from", *(name for names in topics.values() for name in names)}
    if not rulebook.has_critical_from(rules):
        topics["guns"].remove("critical")
    topics["own"] = [name for name in CORE_SETTINGS if name not in listed and rules.provenance_of(name).kind == "user"]
    topics["optional"] = [
        name
        for module in game.modules
        if module not in rules.modules.always
        for name in (*module.fixed_rules, *(setting.name for setting in module.settings))
    ]
    weapons = {weapon.key_of(): weapon for weapon in game.weapons.values()}
    for topic, weapon in weapons.items():
        # A module's weapon has a heading of its own only if it has formulas, or keeps settings that the guns' replace.
        names = topics.get(topic, [])
        if steps := rulebook.step_keys(rules, weapon):
            own = [name for name in weapon.cites.split() if name in topics["optional"]]
            topics["optional"] = [name for name in topics["optional"] if name not in own]
            names = [*names, *own]
        kept = [name for name in CORE_SETTINGS if weapon.name in rulebook.weapons_still_ruled_by(rules, name)]
        names = [*names, *kept, *steps]
        topics[topic] = sorted(names, key=partial(_place_in_a_shot, weapon)) if steps else names
    reference = {}
    for topic, names in topics.items():
        needed = (name for name in names if not rules.does_without(name))
        if lines := list(dict.fromkeys(explain.rules_in_force(voice, rules, needed, weapons.get(topic)))):
            reference[topic] = lines
    return reference


def _place_in_a_shot(weapon: Weapon, name: str) -> int:
    """Return the number of the step that a law, setting or formula rules, or -1 for one that holds for the whole."""
    step = {"armour": "heavy", "critical": "critical"}.get(name) or name.partition(".")[2]
    step = step or next((each for each, names in weapon.step_settings.items() if name in names), "")
    return Steps._fields.index(step) if step in Steps._fields else -1


def counter_for(unit: Unit) -> Counter:
    """Size a unit's paper counter. Her name goes aft of the tower if there is room, or else on a strip of its own."""
    length, beam, name = unit.card.length, unit.card.beam, text_width(unit.name)
    font = min(_LARGEST_FONT, (length / 2 - 0.3) / name, beam / 1.5)
    if font >= _SMALLEST_FONT:
        return Counter(length, beam, font, -length / 4, 0.35 * font)
    font = min(_SMALLEST_FONT, (_PAGE_CM - 0.3) / name)
    return Counter(max(length, name * font + 0.3), beam + 1.7 * font, font, 0, beam / 2 + 1.2 * font)


def report_page(voice: Voice, summary: BattleSummary) -> str:
    """Return a battle's report as an HTML page."""
    return _render_template(
        "report.html",
        voice,
        summary.overview,
        summary=summary,
        title=voice.title(summary.overview.game.name) or voice("report.title"),
        charts=[[_turn_chart(voice, turn, form) for form in (WIDE, PHONE) if turn.charted] for turn in summary.turns],
        wakes=[_wakes(summary.turns[max(0, n - _TURNS_OF_WAKE) : n]) for n in range(len(summary.turns))],
        # Its two files are joined as one module, which has nothing left to import.
        script=_static_file("chart.js") + re.sub(r"(?m)^import .*", "", _static_file("report.js")),
        status_word=status.status_word,
        events=[[_event_text_and_css(voice, turn.game, each) for each in turn.events] for turn in summary.turns],
        hulls=[summary.hull_shares(side) for side in range(len(summary.overview.game.sides))],
        log=[(line, log.order_text(voice, line), rulings.ruling_lines(voice, line.facts)) for line in summary.log],
    )


def _turn_chart(voice: Voice, turn: TurnSummary, form: Format) -> Chart:
    """Chart a turn's last positions, in a frame that holds its tracks too."""
    assert turn.charted
    chart = Chart(voice, turn.charted, turn.drawings, form)
    return chart.close_in(chart.frame_for(point for track in turn.tracks.values() for point in track))


def _wakes(turns: list[TurnSummary]) -> list[tuple[int, list[Point]]]:
    """List the tracks of these turns, each with its side. Those that follow on from each other are joined."""
    wakes: list[tuple[int, list[Point]]] = []
    latest: dict[str, list[Point]] = {}
    for turn in turns:
        for name, points in turn.tracks.items():
            if name not in latest or dist(latest[name][-1], points[0]) > 0.1:
                latest[name] = [points[0]]
                wakes.append((turn.game.unit(name).side, latest[name]))
            latest[name] += points[1:]
    return wakes


def position_svg(voice: Voice, overview: Overview) -> str:
    return _render_template(
        "position.svg", voice, overview, chart=Chart(voice, overview.game, overview.drawings, PAPER)
    )


def live_chart(voice: Voice, view: View, overview: Overview) -> str | None:
    """Return the chart for a seat's page as SVG, or None if no ship has a position."""
    if not overview.game.has_positions:
        return None
    is_table_screen = view.seat.role == "onlooker"
    chart = Chart(voice, overview.game, overview.drawings, TABLE_SCREEN if is_table_screen else PHONE)
    chart.close_in(_frame_for_the_turn(chart, view.at_start_of_turn()) if is_table_screen else None)
    return harmless(_jinja_environment().get_template("live.svg").render(say=voice, chart=chart))


def _frame_for_the_turn(chart: Chart, start: Known) -> Frame:
    """Return a frame that stays still through a turn: it holds where the ships began, and where they are steering.

    It widens if one leaves it, first by a run in any direction, and then to the whole table.
    """
    runs = [
        (unit.at, unit.run if unit.status == AFLOAT else 0)
        for unit in start.units
        if unit.at and unit.status in ON_TABLE
    ]
    steering = [point for at, run in runs for point in (at, ahead(at, run))]
    anywhere = [(at.x + way * run, at.y + way * run) for at, run in runs for way in (1, -1)]
    for points in (steering, anywhere):
        on_the_table = [(min(max(x, 0), chart.width), min(max(y, 0), chart.depth)) for x, y, *_ in points]
        frame = chart.whole.closing_on([chart.xy(each) for each in on_the_table], start.table)
        if frame.shows(bows_and_sterns(chart.models)):
            return frame
    return chart.whole


def _paragraphs(lines: list[Line]) -> list[str]:
    """Turn lines into paragraphs, joining each indented line to the one before it."""
    paragraphs: list[str] = []
    for line in lines:
        paragraphs.append(f"{paragraphs.pop()} {line.text}" if line.indent and paragraphs else line.text)
    return paragraphs


def _event_text_and_css(voice: Voice, game: Known, fact: Fact) -> tuple[str, str]:
    """Return the report's sentence for a fact, and its CSS classes."""
    if isinstance(fact, Shot | ShotByHand):
        is_a_hit = fact.severity != MISS if isinstance(fact, Shot) else fact.damage
        outcome = voice("report.hit", damage=fact.damage) if is_a_hit else voice("brief.miss")
        text = voice("report.shot", attacker=fact.attacker, target=fact.target, weapon=fact.weapon, outcome=outcome)
        return text, f"shot side{game.unit(fact.attacker).side}"
    key = f"report.event.{fact.key}"
    text = voice(key, **fact.figures) if key in voice.wording else rulings.fact_text(voice, fact)
    if isinstance(fact, CriticalHit):
        return text, "detail"
    return text, "grave" if fact.tone in ("alarm", "headline") else ""


@cache
def _static_file(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")


@cache
def _jinja_environment() -> Environment:
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def _render_template(template: str, voice: Voice, overview: Overview, **given: Any) -> str:
    """Render a page's template with the game's headline and footer, and whatever else is given."""
    game = overview.game
    own = has_own_rules(game.sources)
    whose = ".only_own" if not game.rules.house else ".own" if own else ""
    footer = voice(f"page.footer{whose}", rules=game.rules.name)
    shared = {
        "say": voice,
        "game": game,
        "last_turn": overview.last_turn,
        "headline": status.headline(voice, overview),
        "chart_style": _static_file("chart.css"),
        "footer": footer,
        "heading_text": rulings.heading_text,
    }
    return harmless(_jinja_environment().get_template(template).render(**shared, **given)) + "\n"
