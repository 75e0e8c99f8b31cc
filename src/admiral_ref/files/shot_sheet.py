"""The columns of a sheet of shots."""

from admiral_ref.files.faults import Fault
from admiral_ref.files.sheet import Sheet
from admiral_ref.files.text import mend
from admiral_ref.orders.names import nearest

NEEDED = ("attacker", "target", "range")
PAIR_COLUMNS = (*NEEDED, "speed", "target_speed")
DETAIL_COLUMNS = ("roll", "crit", "end_on", "weapon", "mod")
INPUTS = (*PAIR_COLUMNS, *DETAIL_COLUMNS)
RESULTS = ("total", "severity", "damage", "critical", "error")
COLUMNS = {name: name for name in (*INPUTS, *RESULTS)} | {
    "attaccante": "attacker",
    "bersaglio": "target",
    "distanza": "range",
    "dado": "roll",
    "tiro": "roll",
    "critico": "crit",
    "dado_critico": "crit",
    "velocita": "speed",
    "velocita_attaccante": "speed",
    "attacker_speed": "speed",
    **dict.fromkeys(("velocita_bersaglio", "velocita_del_bersaglio", "vel_bersaglio"), "target_speed"),
    "targetspeed": "target_speed",
    "di_punta": "end_on",
    "endon": "end_on",
    "arma": "weapon",
    "modificatore": "mod",
    "modifier": "mod",
}


def header_warnings(sheet: Sheet) -> list[Fault]:
    """A misspelt `roll` would be passed through, and we would roll in its place."""
    name, absent = str(sheet.name), [each for each in INPUTS if each not in sheet.columns]
    warnings = [Fault(name, sheet.header_line, ("sheet.titles", {"titles": sheet.titles[:3]}))] if sheet.titles else []
    unread = [mend(each).strip() for at, each in enumerate(sheet.header[:200]) if at not in sheet.columns.values()]
    guesses = {header: nearest(header, absent, 0.8) for header in unread if header}
    for header, guess in guesses.items():
        if guess:
            warnings.append(Fault(name, sheet.header_line, ("sheet.unused_column", {"name": header, "guess": guess})))
    if absent and (others := [header for header, guess in guesses.items() if not guess]):
        warnings.append(Fault(name, sheet.header_line, ("sheet.unread", {"names": others, "absent": absent})))
    return warnings
