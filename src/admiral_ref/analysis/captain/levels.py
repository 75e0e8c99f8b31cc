"""The two levels: how much each looks at, and what it makes of what it sees."""

from typing import NamedTuple

from admiral_ref.rules.facts.words import LevelName


class Weights(NamedTuple):
    """Against a shot made now. `python -m tools.tune_captain` fits the first group."""

    next_shot: float = 0.5
    danger: float = 0.6
    later: float = 0.8  # the danger from an enemy who has had this turn's go, against one who has not
    own_reach: float = 0.4  # the share of her next move by which she can shorten a range
    foe_reach: float = 0.35
    foe_run: float = 0.5  # the share of her move that an enemy is taken to run straight on
    pull: float = 0.02  # for each cm from her best range
    station: float = 0.8  # that range, as a share of its band's edge
    pace: float = 0.2  # for full speed, which she cannot take up at once
    finish: float = 0.3  # the share of a ship's worth that goes only with her last point of hull
    hull: float = 0.1  # a point of any hull, in a game with no score
    unplayed: float = 1.0  # an enemy's shot of this turn, against one in each later turn
    trouble: float = 0.15  # for each cm of sea room that she lacks
    # Only with a search of the replies.
    searched: float = 0.7  # its share of the verdict
    singled_out: float = 0.6  # what an enemy gains by firing at her and not at another
    follow_up: float = 0.6
    deck_risk: float = 1.0
    deck_wait: float = 1.0

    escort: float = 0.04  # for each cm from her post
    loitering: float = 0.6
    crowding: float = 0.8  # ships pass through each other, but two models cannot stand in one place
    cover: float = 0.3  # the danger that is left behind land, since the enemy moves too


class Level(NamedTuple):
    """Every effort is a count, so that a seed repeats on any computer."""

    name: LevelName
    foes: int  # enemies weighed
    speeds: int  # the rest are tried only if these leave her short of room
    fine_courses: bool  # with late turns and zigzags, and more places to fire from
    finalists: int  # courses put to the rules
    patience: int  # turns with no shot before she looks for a way round
    searches_replies: bool
    weights: Weights
    uses_modules: bool = True  # their weapons and steps. Off only to measure what they are worth


QUICK = Level(
    "quick", foes=3, speeds=1, fine_courses=False, finalists=3, patience=3, searches_replies=False, weights=Weights()
)
BEST = Level(
    "best", foes=6, speeds=5, fine_courses=True, finalists=24, patience=0, searches_replies=True, weights=Weights()
)
LEVELS: dict[LevelName, Level] = {"quick": QUICK, "best": BEST}
