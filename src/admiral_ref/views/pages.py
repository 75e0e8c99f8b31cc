"""Pages to print and to share. Each is one file that asks for nothing from a network."""

from __future__ import annotations

from math import cos, radians, sin
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from admiral_ref.files.library import has_own_rules
from admiral_ref.views import explain, log, rulebook, rulings, status
from admiral_ref.views.blocks import harmless
from admiral_ref.views.chart import Chart, hull_outline
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.battle_summary import BattleSummary
    from admiral_ref.analysis.listings import ScenarioListing, ShipSheet
    from admiral_ref.analysis.standing import Overview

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


def sheets_page(voice: Voice, scenario: ScenarioListing, sheets: dict[str, ShipSheet]) -> str:
    """`sheets` has each unit's, by her name."""
    rules = scenario.overview.game.rules
    reference = {
        topic: list(dict.fromkeys(explain.rule_with_provenance(voice, rules, name) for name in names))
        for topic, names in QUICK_REFERENCE.items()
    }
    grids = [rulebook.bands_grid, rulebook.modifiers_grid, rulebook.criticals_grid] + [rulebook.damage_grid] * bool(
        rules.damage_table
    )
    return _render(
        "sheets.html",
        voice,
        scenario.overview,
        texts=scenario.texts,
        briefing=[line.text for line in rulings.ruling_lines(voice, scenario.briefing)],
        rolling=scenario.roll_admirals,
        reference=reference,
        grids=[grid(voice, rules) for grid in grids],
        sheets=sheets,
        hull_outline=hull_outline,
        ray=lambda angle, length: f"{length * sin(radians(angle)):.3f},{-length * cos(radians(angle)):.3f}",
    )


def report_page(voice: Voice, summary: BattleSummary) -> str:
    return _render(
        "report.html",
        voice,
        summary.overview,
        summary=summary,
        charted=any(unit.at for turn in summary.turns[1:] or summary.turns for unit in turn.game.units),
        hulls=[summary.hull_shares(side) for side in range(len(summary.overview.game.sides))],
        log=[(line, log.order_text(voice, line), rulings.ruling_lines(voice, line.facts)) for line in summary.log],
    )


def position_svg(voice: Voice, overview: Overview) -> str:
    return _render("position.svg", voice, overview)


def _render(template: str, voice: Voice, overview: Overview, **given: Any) -> str:
    game = overview.game
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    own = has_own_rules(game.sources)
    footer = voice("page.footer.own" if own else "page.footer", rules=game.rules.name)
    shared = {
        "say": voice,
        "game": game,
        "last_turn": overview.last_turn,
        "headline": status.headline(voice, overview),
        "chart": Chart(game.table, overview.drawings),
        "footer": footer,
        "heading_text": rulings.heading_text,
    }
    return harmless(environment.get_template(template).render(**shared, **given)) + "\n"
