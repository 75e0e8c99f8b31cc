"""All that `check` adds for a ruleset and cards that can be read."""

from collections.abc import Iterable
from typing import NamedTuple

from admiral_ref.desk.checks.cards import CardsGiven, cards_given, far_figures
from admiral_ref.desk.checks.checked_rules import CheckedRules
from admiral_ref.desk.checks.examples import Replay, Replays, replay_examples
from admiral_ref.desk.checks.formulas import formula_warnings
from admiral_ref.desk.checks.markers import marker_notices, marker_warnings
from admiral_ref.desk.checks.mixtures import mixture_warnings
from admiral_ref.desk.checks.modifiers import modifier_warnings
from admiral_ref.desk.checks.shot_steps import ShotStep, our_card_values, steps_of
from admiral_ref.desk.checks.still_ours import OurValue, still_ours
from admiral_ref.desk.checks.tables import table_warnings
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.faults import Fault
from admiral_ref.rules.model.ruleset import Ruleset


class Example(NamedTuple):
    replay: Replay
    steps: list[ShotStep]
    our_cards: list[tuple[str, str]]


class Review(NamedTuple):
    rules: Ruleset
    warnings: list[Fault]
    notices: list[Fault]  # what is worth knowing, and may well be meant
    still_ours: list[OurValue] | None = None
    cards: CardsGiven | None = None
    replays: Replays | None = None
    examples: tuple[Example, ...] = ()


def review_rules(checked: CheckedRules) -> Review:
    """Review a ruleset by itself."""
    checks = (mixture_warnings, modifier_warnings, marker_warnings, formula_warnings, table_warnings)
    warnings = _by_line(warning for check in checks for warning in check(checked))
    return Review(checked.rules, warnings, _by_line(marker_notices(checked)), still_ours(checked))


def with_cards(review: Review, library: Library) -> Review:
    """Add the library's cards to the review. Raise `BadFile` if they cannot be read."""
    catalogue = library.catalogue
    return review._replace(
        warnings=[*review.warnings, *_by_line(far_figures(library.rules, catalogue))],
        notices=[*review.notices, *catalogue.sisters_left_out()],
        cards=cards_given(library),
    )


def with_examples(review: Review, library: Library, checked: CheckedRules) -> Review:
    """Add the ruleset's examples to the review, replayed with the library's cards."""
    rules, replays = library.rules, replay_examples(library, checked.top.get("examples"), checked.file)
    examples = (Example(each, list(steps_of(rules, each)), our_card_values(rules, each.shot)) for each in replays.ruled)
    return review._replace(replays=replays, examples=tuple(examples))


def _by_line(faults: Iterable[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda fault: (fault.file, fault.line))
