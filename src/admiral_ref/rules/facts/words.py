"""The closed sets of words. Each is a `Literal`, so a misspelt one is a type error, and is its own JSON."""

from typing import Final, Literal

Status = Literal["afloat", "wreck", "sunk", "withdrawn"]
AFLOAT: Final = "afloat"
WRECK: Final = "wreck"
SUNK: Final = "sunk"
WITHDRAWN: Final = "withdrawn"
ON_TABLE: Final[tuple[Status, ...]] = (AFLOAT, WRECK)

Phase = Literal["tactical", "operational", "time", "over"]
TACTICAL: Final = "tactical"
OPERATIONAL: Final = "operational"
TIME: Final = "time"
OVER: Final = "over"

# Modules add weapons, so their names are no closed set.
WeaponName = str
GUNS: Final = "guns"
TORPEDO: Final = "torpedo"
# What a unit has spent her attack on: a weapon's name, or `step` for a module's step that takes the place of one.
SpentOn = str

Severity = Literal["miss", "light", "heavy"]
MISS: Final = "miss"
LIGHT: Final = "light"
HEAVY: Final = "heavy"
Outcome = Literal[Severity, "critical"]

Origin = Literal["printed", "reading", "house", "user"]
Ending = Literal["fleet", "score", "referee", "mission"]
Edge = Literal["north", "south", "east", "west"]
LevelName = Literal["quick", "best"]  # of the computer captain
Helm = Literal["port", "starboard"]
Arc = Literal["beam", "end-on"]
Quarter = Literal["bow", "stern"]  # the two halves of `end-on`
Assumption = Literal["beam", "clear"]
DiePurpose = str  # the key of a term: `critical`, `initiative`, `admiral`, a weapon's name, or a module's own
Direction = Literal["undo", "redo"]
LogFlag = Literal["forced", "fixed", "correction", "inserted", "void", "struck"]
Doubt = Literal["range", "arc", "sight"]
TotalRule = Literal["add", "multiply", "multiply_modified"]
Rounding = Literal["down", "nearest", "up"]
TimePart = Literal["wrecks", "fires", "timers"]

MovementCode = Literal[
    "speed_too_late",
    "speed_change",
    "over_max_speed",
    "over_reverse_speed",
    "move_too_far",
    "turn_too_sharp",
    "turn_too_soon",
    "cannot_turn",
    "unreachable",
]
RefusalCode = Literal[
    # The text
    "bad_order",
    "bad_number",
    "unknown_name",
    "ambiguous_name",
    "bad_roll",
    "die_needed",
    "expect_failed",
    # The sequence
    "wrong_phase",
    "bad_deck",
    "not_your_go",
    "not_top_card",
    "already_activated",
    "no_activation",
    "out_of_action",
    "game_over",
    "nothing_to_undo",
    "nothing_to_redo",
    # The desk
    "stale",
    "not_your_seat",
    MovementCode,
    # Attacks
    "already_attacked",
    "friendly_target",
    "no_guns",
    "no_torpedoes",
    "reloading",
    "range_needed",
    "out_of_range",
    "outside_arc",
    "arc_needed",
    "no_line_of_sight",
    "not_sighted",
    # The optional rules
    "not_able",
    "module_off",
    # An owner's own rules
    "house_card",
    "bad_formula",
]

DRAW: Final = "draw"
RELOAD: Final = "reload"
SINKING: Final = "sinking"
