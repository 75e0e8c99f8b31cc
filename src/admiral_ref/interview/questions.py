"""The questions, in the order of the game, and what each likely answer writes.

The wording `setup.KEY.choices` has a line for each likely answer. For a table, that line begins with the row itself.
"""

from collections.abc import Callable
from typing import NamedTuple

from admiral_ref.interview import effects, rows
from admiral_ref.interview.document import Changes, Keys, Value
from admiral_ref.rules.model.formulas.figures import SIDE_NAMES
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, CATEGORIES
from admiral_ref.rules.model.weapons import CORE_WEAPONS

Template = dict[str, Value]  # by dotted key. Capitals are blanks to fill in, and F is what the owner has typed
_SHIP = ("coefficient", "torpedo", "category", "speed", "max_speed", "card_speed", "hull", "card_hull", "hull_percent")
_SHOT = ("coefficient", "torpedo", "faces", "range", "band", "ahead", "astern", "speed", "category", "hull_percent")
_AIM = (*_SHOT, "target_armour", "target_speed", "target_category", "target_hull", "target_card_hull")
_ROLLED = ("roll", "modifiers", *_AIM)
_OLDER_SETTINGS = {kind.key_of(step): names for kind in CORE_WEAPONS for step, names in kind.step_settings.items()}
_OLDER_SETTINGS["initiative_modifier"] = ("initiative_adds_admiral",)


class Question(NamedTuple):
    key: str  # for a table, its key in the ruleset
    choices: tuple[Template, ...] = ()
    typed: Template | None = None
    names: tuple[str, ...] = ()  # the likeliest of those that a formula may use here
    read_row: Callable[[str, rows.Context], Changes] | None = None
    roundings: tuple[str, ...] = ()  # the settings that are asked about after its answer

    @property
    def owned(self) -> list[Keys]:
        """List the keys that an answer replaces, with any older settings for the same rules."""
        keys = [key for template in (self.typed or {}, *self.choices) for key in template]
        keys += [older for key in keys for older in _OLDER_SETTINGS.get(key, ())]
        return [tuple(key.split(".")) for key in dict.fromkeys(keys or [self.key])]


def _asking(
    key: str, sets: str, names: tuple[str, ...], *choices: str | Template, also: Template | None = None
) -> Question:
    """Make a question whose answer goes under the key `sets`, unless a choice names keys of its own."""
    templates = ({sets: each} if isinstance(each, str) else each for each in choices)
    return Question(key, tuple((also or {}) | each for each in templates), {sets: "F"} | (also or {}), names)


def _torpedo_total(formula: str) -> Template:
    return {"torpedoes.total": formula, "torpedoes.heavy_damage": "total"}


DAMAGE_TABLE = Question("damage_table", read_row=rows.damage_row)
QUESTIONS = (
    _asking("knot", "cm_per_knot", (), "1", "2", "0.5", "N")._replace(roundings=("start_rounding", "astern_rounding")),
    Question("bands", read_row=rows.band_row),
    _asking("arc", "side_arc", (), "90", "120", "60", "N"),
    Question("card_values", names=("coefficient", "torpedo", "armour", "category"), read_row=rows.card_value_row),
    Question("modifiers", names=_AIM, read_row=rows.modifier_row),
    _asking(
        "total",
        "guns.total",
        _ROLLED,
        "coefficient + roll + modifiers",
        "coefficient * roll + modifiers",
        "coefficient * (roll + modifiers)",
        "(coefficient + modifiers) * roll",
        "coefficient + roll",
        "coefficient * roll",
    ),
    _asking(
        "hits",
        "guns.hits",
        (*_ROLLED, "total"),
        "yes",
        "roll > 1",
        "roll >= N",
        "roll + modifiers >= N",
        "roll > 1 and roll + modifiers >= N",
        "total >= N",
    ),
    _asking(
        "heavy",
        "guns.heavy",
        (*_ROLLED, "total"),
        "roll >= target_armour",
        "roll + modifiers >= target_armour",
        "total >= target_armour",
        "roll > target_armour",
        "roll + penetration >= target_armour",
        "roll + modifiers + penetration >= target_armour",
    ),
    _asking(
        "heavy_damage",
        "guns.heavy_damage",
        (*_ROLLED, "total"),
        "total",
        "total - target_armour",
        "2 * total",
        "coefficient",
        "N",
        {DAMAGE_TABLE.key: None},
    ),
    _asking(
        "light_damage",
        "guns.light_damage",
        (*_ROLLED, "total"),
        "up(total / 2)",
        "down(total / 2)",
        "up(total / N)",
        "down(total / N)",
        "total - target_armour",
        "N",
        "0",
    ),
    _asking(
        "critical",
        "guns.critical",
        (*_ROLLED, "total", "heavy"),
        "heavy",
        "heavy and roll = faces",
        "roll = faces",
        "heavy and roll >= N",
        "roll >= target_armour + N",
        "heavy and total >= N",
        "heavy and d6 >= N",
        {"critical_from": {f"d{die}": f"N{die}" for die in CALIBRE_DICE}},
        "roll + modifiers >= target_armour + N",
    ),
    Question("criticals", names=_SHIP, read_row=effects.critical_row),
    Question("damage_steps", names=_SHIP, read_row=effects.damage_step_row),
    _asking(
        "torpedo_hits",
        "torpedoes.hits",
        _ROLLED,
        "yes",
        "roll >= N",
        "roll + modifiers >= N",
        "roll + target_category >= N",
        also={"torpedo_die": "D"},
    ),
    _asking(
        "torpedo_damage",
        "torpedoes.heavy_damage",
        _ROLLED,
        _torpedo_total("torpedo + roll"),
        _torpedo_total("torpedo + roll + modifiers"),
        _torpedo_total("torpedo * roll"),
        "torpedo",
        "torpedo + N",
        "N",
        {"torpedoes.total": "torpedo + roll + modifiers", "torpedoes.heavy_damage": "torpedo_table(total)"},
    ),
    _asking(
        "reload",
        "torpedo_reload",
        _SHIP,
        "N",
        {"torpedoes.salvos": "1"},
        {"torpedo_reload": "N", "torpedoes.salvos": "M"},
        {"torpedo_reload": "N", "torpedoes.salvos": "salvos"},
    ),
    _asking(
        "sinking",
        "sinking",
        _SHIP,
        "N",
        "category",
        "up(category / 2)",
        {"sinking": {str(each): f"N{each}" for each in CATEGORIES}},
    ),
    _asking("initiative", "initiative_modifier", SIDE_NAMES, "admiral", "0", "admiral + ships"),
    Question("cards"),
    Question("examples"),
)
