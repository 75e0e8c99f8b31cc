"""What tells each kind of file from the others: its name, its first bytes or its top-level keys."""

from admiral_ref.rules.model.settings import CORE_SETTINGS
from admiral_ref.rules.modules import MODULES

GAME_FORMAT = "admiral-ref game"
CONFIG_NAME = "admiral.yaml"
CONFIG_KEYS = ("rules", "ships")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
CARD_FILE_KEYS = ("navy", "source", "classes", "ships")
SCENARIO_TEXTS = ("name", "briefing", "departures")
_RULESET_TABLES = ("bands", "modifiers", "criticals", "damage_table", "critical_from", "sinking", "damage_steps")
_FOR_FORMULAS = ("house", "card_values", "tables", "initiative_modifier", "examples")
_WEAPONS = tuple(kind.key_of() for kind in MODULES.weapons.values())
CORE_RULESET_KEYS = (
    "name",
    "source",
    "replace",
    *_RULESET_TABLES,
    *CORE_SETTINGS,
    "modules",
    *_FOR_FORMULAS,
    *_WEAPONS,
)


def ruleset_keys() -> tuple[str, ...]:
    return tuple(dict.fromkeys((*CORE_RULESET_KEYS, *MODULES.setting_kinds())))


def scenario_keys() -> tuple[str, ...]:
    """List a scenario's top-level keys, in the order in which a fault names them."""
    core = (*SCENARIO_TEXTS, "it", "table", "turns", "islands", "sides", "rules", "ships", "modules")
    of_modules = (key.name for module in MODULES.all for key in module.scenario_keys if not key.of_a_unit)
    return tuple(dict.fromkeys((*core, *of_modules)))


def starts_a_saved_game(head: bytes) -> bool:
    """Say whether a file's first bytes are a saved game's. An export has the same words, but not on its first line."""
    return GAME_FORMAT.encode() in head[:200].partition(b"\n")[0] and b" copy " not in head[:50]
