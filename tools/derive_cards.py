"""Write data/ships/*.yaml from the ships' real particulars. Every figure here is a house value."""

import csv
import textwrap
from decimal import ROUND_CEILING, ROUND_HALF_UP, Decimal
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"
NAVIES = {"it": "Italy", "uk": "Britain", "de": "Germany", "fr": "France", "us": "United States", "jp": "Japan"}
CATEGORIES = {"BB": 5, "BC": 5, "CV": 5, "CA": 4, "CL": 3, "AK": 3, "DD": 2, "TB": 2, "MTB": 1}
FIXED = {"LF": 3, "HF": 4, "AF": 4}
AIRCRAFT_PER_POINT = 6
# Each list, with the start of its files' names. A short name goes to the ships of the first.
LISTS = {"particulars": "", "more-particulars": "more-", "forts": "more-"}
DICE_FROM_MM = {280: "d12", 190: "d10", 140: "d8", 75: "d6"}
SCALE = 1850


def particulars(*lists):
    rows = []
    for name in lists or LISTS:
        with open(DATA / "particulars" / f"{name}.csv", encoding="utf-8", newline="") as file:
            rows += csv.DictReader(file)
    return rows


def rounded(value):
    return int(value.quantize(Decimal(1), ROUND_HALF_UP))


def model_cm(metres):
    return float((Decimal(metres) * 100 / SCALE).quantize(Decimal("0.1"), ROUND_HALF_UP))


def battery(guns, calibre):
    die = next((die for least, die in DICE_FROM_MM.items() if calibre >= least), "none")
    weight_of_fire = guns * calibre * calibre.sqrt() / 5000
    return {"coefficient": 0 if die == "none" else max(1, rounded(weight_of_fire)), "die": die}


def planes_of(ship):
    aircraft = next((row["strike_aircraft"] for row in particulars("aircraft") if row["ship"] == ship), 0)
    return rounded(Decimal(aircraft) / AIRCRAFT_PER_POINT)


def derive(row):
    """The class's card. Its planes are those of its first ship."""
    tubes, secondaries = int(row["torpedo_tubes"]), Decimal(row["secondary_guns"])
    optional = {
        "secondary": secondaries and battery(secondaries / 2, Decimal(row["secondary_calibre_mm"])),
        "planes": planes_of(row["ships"].split("; ")[0]),
        "fixed": row["type"] in FIXED,
    }
    return {
        "category": (CATEGORIES | FIXED)[row["type"]],
        "length": model_cm(row["length_m"]),
        "beam": model_cm(row["beam_m"]),
        "speed": rounded(Decimal(row["speed_kn"])),
        "hull": rounded(Decimal("0.2" if row["type"] == "AK" else "0.4") * Decimal(row["standard_t"]).sqrt()),
        "armour": 1 + int((Decimal(row["belt_mm"]) / 45).to_integral_value(ROUND_CEILING)),
        **battery(int(row["main_guns"]), Decimal(row["main_calibre_mm"])),
        "torpedo": min(12, 4 + tubes) if tubes else 0,
    } | {field: value for field, value in optional.items() if value}


def written(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {each}" for key, each in value.items()) + "}"
    return "yes" if value is True else value


def navy_file(code, rows):
    lines = [
        "# House values, derived from real particulars by tools/derive_cards.py. They are not official.",
        "# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml",
        *([f"navy: {NAVIES[code]}"] if code else []),
        "classes:",
    ]
    for row in rows:
        names = ", ".join(name.replace(" ", "\0") for name in row["ships"].split("; "))
        ships = textwrap.fill(f"    ships: [{names}]", 100, subsequent_indent=" " * 12, break_on_hyphens=False)
        lines += [f"  {row['class']}:", ships.replace("\0", " "), f"    type: {row['type']}"]
        lines += [f"    {field}: {written(value)}" for field, value in derive(row).items()] + [""]
    sisters = ((name, derive(row).get("planes", 0)) for row in rows for name in row["ships"].split("; "))
    others = [f"  {name}: {{planes: {planes_of(name)}}}" for name, usual in sisters if planes_of(name) != usual]
    return "\n".join([*lines, *(["ships:", *others, ""] if others else [])])


def main():
    for name, prefix in LISTS.items():
        rows = particulars(name)
        for code in dict.fromkeys(row["navy"] for row in rows):
            path = DATA / "ships" / f"{prefix}{NAVIES.get(code, name).lower().replace(' ', '-')}.yaml"
            path.write_text(navy_file(code, [row for row in rows if row["navy"] == code]), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
