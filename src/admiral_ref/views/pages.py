"""Pages to print and to share. Each is one file that asks for nothing from a network."""

from math import cos, radians, sin
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from admiral_ref.analysis.record import BattleRecord
from admiral_ref.files.library import has_own_rules
from admiral_ref.files.scenario import Scenario
from admiral_ref.referee.history import History
from admiral_ref.rules import speeds
from admiral_ref.rules.gunnery import bands_of
from admiral_ref.rules.movement import run_for_a_turn
from admiral_ref.rules.state import Game, public
from admiral_ref.rules.victory import hull_kept
from admiral_ref.views import explain, log, rulebook, rulings, status
from admiral_ref.views.blocks import harmless
from admiral_ref.views.chart import Chart, hull_outline
from admiral_ref.views.voice import Voice

QUICK_REFERENCE = {
    "sequence": ("deck", "initiative", "alternate", "time_order", "sinking"),
    "movement": (
        "cm_per_knot",
        "speed_change",
        "astern_speed",
        "max_turn",
        "turn_run",
        "aground_speed_share",
        "aground_hull_share",
    ),
    "guns": (
        "one_attack",
        "sight",
        "side_arc",
        "total",
        "miss_at",
        "armour",
        "heavy_share",
        "light_share",
        "bounce_damage",
        "critical",
    ),
    "torpedoes": ("torpedo", "torpedo_range", "torpedo_die", "torpedo_miss_at", "torpedo_knots", "torpedo_reload"),
}


def sheets_page(voice: Voice, scenario: Scenario) -> str:
    game = public(scenario.game)
    rules = game.rules
    reference = {
        topic: list(dict.fromkeys(explain.rule_with_mark(voice, rules, name) for name in names))
        for topic, names in QUICK_REFERENCE.items()
    }
    grids = [rulebook.bands_grid, rulebook.modifiers_grid, rulebook.criticals_grid] + [rulebook.damage_grid] * bool(
        rules.damage_table
    )
    return _render(
        "sheets.html",
        voice,
        game,
        texts={key: scenario.text(key, voice.language) for key in ("name", "briefing", "departures")},
        rolling=scenario.roll_admirals,
        reference=reference,
        grids=[grid(voice, rules) for grid in grids],
        speeds=speeds,
        bands_of=bands_of,
        run_for_a_turn=run_for_a_turn,
        hull_outline=hull_outline,
        ray=lambda angle, length: f"{length * sin(radians(angle)):.3f},{-length * cos(radians(angle)):.3f}",
    )


def report_page(voice: Voice, history: History) -> str:
    record = BattleRecord(history)
    game, lines = record.game, log.log_lines(history)
    hulls = [
        [float(kept / total) if total else 1.0 for kept, total in (hull_kept(turn.game, side) for turn in record.turns)]
        for side in range(len(game.sides))
    ]
    return _render(
        "report.html",
        voice,
        game,
        record=record,
        charted=any(unit.at for turn in record.turns[1:] or record.turns for unit in turn.game.units),
        hulls=hulls,
        headline=status.headline(voice, game),
        log=[(line, log.order_text(voice, line), rulings.ruling_lines(voice, line.entry.facts)) for line in lines],
    )


def position_svg(voice: Voice, game: Game) -> str:
    return _render("position.svg", voice, public(game), headline=status.headline(voice, game))


def _render(template: str, voice: Voice, game: Game, **given: Any) -> str:
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    own = has_own_rules(game.sources)
    footer = voice("page.footer.own" if own else "page.footer", rules=game.rules.name)
    shared = {
        "say": voice,
        "game": game,
        "chart": Chart(game.table),
        "footer": footer,
        "heading_text": rulings.heading_text,
    }
    return harmless(environment.get_template(template).render(**shared, **given)) + "\n"
