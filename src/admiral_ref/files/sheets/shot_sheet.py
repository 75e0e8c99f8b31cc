"""The columns of a sheet of shots."""

from admiral_ref.files.io.faults import Fault
from admiral_ref.files.sheets.sheet import Sheet, column_key
from admiral_ref.orders.names import nearest
from admiral_ref.orders.vocabulary import SHOT_HEADINGS

NEEDED = ("attacker", "target", "range")
PAIR_COLUMNS = (*NEEDED, "speed", "target_speed")
DETAIL_COLUMNS = ("roll", "crit", "end_on", "weapon", "mod")
INPUTS = (*PAIR_COLUMNS, *DETAIL_COLUMNS)
FURTHER_DICE = "further_dice"  # it counts only under formulas that throw any
RESULTS = ("total", "severity", "damage", "critical", "error")
_FALLBACK_HEADING = "admiral_{}"
COLUMNS = {name: name for name in INPUTS} | SHOT_HEADINGS


def result_headings(sheet: Sheet) -> dict[str, str]:
    """Map each result to its column's heading. Only one spelt exactly as ours is ours: `Damage` is the user's."""
    headings = [each.strip() for each in sheet.header]
    keys = set(map(column_key, headings))
    return {name: name if name in headings or name not in keys else _FALLBACK_HEADING.format(name) for name in RESULTS}


def header_warnings(sheet: Sheet, *, titles_kept: bool = False) -> list[Fault]:
    """List warnings about a sheet's titles and unread columns, such as a misspelt `roll` that we would ignore."""
    name, absent = str(sheet.name), [each for each in INPUTS if each not in sheet.columns]
    ours, headings = result_headings(sheet), [each.strip() for each in sheet.header]
    warnings = []
    if sheet.titles and not titles_kept:
        warnings.append(Fault(name, sheet.header_line, ("sheet.titles", {"titles": sheet.titles[:3]})))
    unread = [
        each for at, each in enumerate(headings[:200]) if at not in sheet.columns.values() and each not in ours.values()
    ]
    for header in (each for each in unread if ours.get(column_key(each), each) not in headings):
        figures = {"name": header, "ours": ours[column_key(header)]}
        warnings.append(Fault(name, sheet.header_line, ("sheet.own_column", figures)))
    guesses = {header: nearest(header, absent, 0.8) for header in unread if header and column_key(header) not in ours}
    for header, guess in guesses.items():
        if guess:
            warnings.append(Fault(name, sheet.header_line, ("sheet.unused_column", {"name": header, "guess": guess})))
    if absent and (others := [header for header, guess in guesses.items() if not guess]):
        warnings.append(Fault(name, sheet.header_line, ("sheet.unread", {"names": others, "absent": absent})))
    return warnings
