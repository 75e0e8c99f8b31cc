"""The columns of a sheet of shots."""

from collections.abc import Sequence

from admiral_ref.files.io.faults import Fault
from admiral_ref.files.sheets.sheet import Sheet, column_key
from admiral_ref.orders.names import nearest
from admiral_ref.orders.vocabulary import NEAR_SHOT_HEADINGS, RUNNING_HEADINGS, SHOT_HEADINGS

NEEDED = ("attacker", "target", "range")
PAIR_COLUMNS = (*NEEDED, "speed", "target_speed")
DETAIL_COLUMNS = ("roll", "crit", "end_on", "weapon", "mod")
STATE_COLUMNS = ("attacker_hull", "target_hull", "attacker_has", "target_has", "raking")
SHOULD_BE, TURN = "should_be", "turn"
INPUTS = (*PAIR_COLUMNS, *DETAIL_COLUMNS, *STATE_COLUMNS, SHOULD_BE, TURN)
FURTHER_DICE, TIME_DICE = "further_dice", "time_dice"  # they count only under formulas that throw any
RESULTS = ("total", "severity", "damage", "critical", "error")
RUNNING_RESULTS = (*RESULTS[:-1], "hull_left", "error")
TOTALS = ("ship", "shots", "hits", "dealt", "taken")
RUNNING_TOTALS = (*TOTALS, "hull", "status")
FALLBACK_HEADING = "admiral_{}"
COLUMNS = {name: name for name in INPUTS if name != TURN} | SHOT_HEADINGS
RUNNING_COLUMNS = COLUMNS | RUNNING_HEADINGS


def result_headings(sheet: Sheet, results: Sequence[str]) -> dict[str, str]:
    """Map each result to its column's heading. Only one spelt exactly as ours is ours: `Damage` is the user's."""
    headings = [each.strip() for each in sheet.header]
    keys = set(map(column_key, headings))
    return {name: name if name in headings or name not in keys else FALLBACK_HEADING.format(name) for name in results}


def header_warnings(sheet: Sheet, results: Sequence[str] = RESULTS, *, titles_kept: bool = False) -> list[Fault]:
    """List warnings about a sheet's titles and unread columns, such as a misspelt `roll` that we would ignore."""
    name, line, headings = str(sheet.name), sheet.header_line, [each.strip() for each in sheet.header]
    ours, absent = result_headings(sheet, results), [each for each in INPUTS if each not in sheet.columns]
    warnings, others = [], []
    if sheet.titles and not titles_kept:
        warnings.append(Fault(name, line, ("sheet.titles", {"titles": sheet.titles[:3]})))
    unread = (each for at, each in enumerate(headings[:200]) if each and at not in sheet.columns.values())
    for header in dict.fromkeys(unread):
        key = column_key(header)
        if key in ours:
            if ours[key] not in headings:
                warnings.append(Fault(name, line, ("sheet.own_column", {"name": header, "ours": ours[key]})))
        elif key in RUNNING_HEADINGS or header in RUNNING_RESULTS:
            warnings.append(Fault(name, line, ("sheet.only_running", {"name": header})))
        elif header in ours.values():
            continue
        elif guesses := _perhaps_meant(header, absent):
            figures = {"name": header, "guess": guesses[0], "other": guesses[-1]}
            warnings.append(
                Fault(name, line, ("sheet.either_column" if guesses[1:] else "sheet.unused_column", figures))
            )
        else:
            others.append(header)
    if others and (usual := [each for each in absent if each in (*PAIR_COLUMNS, *DETAIL_COLUMNS)]):
        warnings.append(Fault(name, line, ("sheet.unread", {"names": others, "absent": usual})))
    return warnings


def _perhaps_meant(header: str, absent: Sequence[str]) -> list[str]:
    """List the absent columns that a heading looks like. A word such as `hull` may be either ship's."""
    words = column_key(header).split("_")
    roles = [COLUMNS[word] for word in words if COLUMNS.get(word) in ("attacker", "target")] or ["attacker", "target"]
    rest = "_".join(word for word in words if COLUMNS.get(word) not in roles)
    if near := NEAR_SHOT_HEADINGS.get(rest):
        return [each for each in (near, *(f"{role}_{near}" for role in roles)) if each in absent]
    guess = nearest(header, absent, 0.8)
    return [guess] if guess else []
