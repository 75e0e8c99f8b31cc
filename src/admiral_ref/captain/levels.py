"""The two levels: how much each looks at, and what it makes of what it sees."""

from typing import NamedTuple

from admiral_ref.rules.facts.words import LevelName


class Weights(NamedTuple):
    """What each thing counts for, against a shot made now. `python -m benchmarks.tune_captain` tries changes."""

    next_shot: float = 0.5
    danger: float = 0.6
    later: float = 0.8  # the danger from an enemy who has had this turn's go, against one who has not
    own_reach: float = 0.35  # the share of her next move by which she can shorten a range
    foe_reach: float = 0.35
    foe_run: float = 0.5  # the share of her move that an enemy is taken to run straight on
    pull: float = 0.02  # for each cm from her best range
    station: float = 0.8  # that range, as a share of its band's edge
    pace: float = 0.2  # for full speed, which she cannot take up at once
    finish: float = 0.25  # the share of a ship's worth that goes only with her last point of hull
    hull: float = 0.1  # a point of any hull, in a game with no score
    unplayed: float = 0.5  # an enemy's shot of this turn, against one in each later turn
    trouble: float = 0.15  # for each cm of sea room that she lacks
    deck_first: float = 0.3  # for going early with any shot,
    deck_risk: float = 1.0  # with one that she may not live to fire,
    deck_wait: float = 3.0  # and with one that waiting would not improve
    # Only with a search of the replies.
    searched: float = 0.7  # its share of the verdict
    singled_out: float = 0.6  # what an enemy gains by firing at her and not at another
    follow_up: float = 0.6

    escort: float = 0.04  # for each cm from her post
    turning: float = 0.002  # for each turn, which takes a player time with the template
    loitering: float = 0.6
    crowding: float = 0.8  # ships pass through each other, but two models cannot stand in one place
    cover: float = 0.3  # the danger that is left behind land, since the enemy moves too
    # Only under `measure rough`.
    mishap: float = 300.0  # for a model that grounds, meets mines or leaves the table by a slip of the hand
    doubt: float = 0.2  # the share of its worth that a shot loses if the players must measure it


class Level(NamedTuple):
    """How hard the captain looks. Every effort is a count and not a time, so a seed repeats on any computer."""

    name: LevelName
    foes: int  # enemies weighed
    feared: int  # the nearest of those, whose fire is weighed too
    speeds: int  # the rest are tried only if these leave her short of room
    fine_courses: bool  # with late turns and zigzags, and more places to fire from
    finalists: int  # courses put to the rules
    patience: int  # turns with no shot before she looks for a way round
    retreat: int  # moves to an edge, within which a cripple thinks of leaving
    searches_replies: bool
    weights: Weights
    uses_modules: bool = True  # their weapons and steps. Off only to measure what they are worth


# With less to go on, `quick` does as well by being bold, and its battles are shorter.
_BOLD = Weights(next_shot=0.0, danger=0.3, pull=0.035, station=0.7, turning=0.04)
QUICK = Level(
    "quick",
    foes=2,
    feared=1,
    speeds=1,
    fine_courses=False,
    finalists=2,
    patience=5,
    retreat=1,
    searches_replies=False,
    weights=_BOLD,
)
BEST = Level(
    "best",
    foes=6,
    feared=6,
    speeds=5,
    fine_courses=True,
    finalists=24,
    patience=0,
    retreat=2,
    searches_replies=True,
    weights=Weights(),
)
LEVELS: dict[LevelName, Level] = {"quick": QUICK, "best": BEST}
