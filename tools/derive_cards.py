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
DICE_FROM_MM = {280: "d12", 190: "d10", 140: "d8", 75: "d6"}
SCALE = 1850


def read_rows(name):
    with open(DATA / "particulars" / f"{name}.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def particulars():
    """Return a row for each class of ship or fort."""
    return read_rows("particulars") + read_rows("forts")


def round_half_up(value):
    return int(value.quantize(Decimal(1), ROUND_HALF_UP))


def model_size_cm(metres):
    return float((Decimal(metres) * 100 / SCALE).quantize(Decimal("0.1"), ROUND_HALF_UP))


def battery(guns, calibre):
    """Return the coefficient and the die for that many guns of a calibre in mm."""
    die = next((die for least, die in DICE_FROM_MM.items() if calibre >= least), "none")
    weight_of_fire = guns * calibre * calibre.sqrt() / 5000
    return {"coefficient": 0 if die == "none" else max(1, round_half_up(weight_of_fire)), "die": die}


def planes_of(ship):
    """Return the `planes` on the named ship's card, which is 0 unless she carries strike aircraft."""
    aircraft = next((row["strike_aircraft"] for row in read_rows("aircraft") if row["ship"] == ship), 0)
    return round_half_up(Decimal(aircraft) / AIRCRAFT_PER_POINT)


def derive(row):
    """Return a class's card, with the planes of its first ship."""
    tubes, secondaries = int(row["torpedo_tubes"]), Decimal(row["secondary_guns"])
    optional = {
        "secondary": battery(secondaries / 2, Decimal(row["secondary_calibre_mm"])) if secondaries else None,
        "planes": planes_of(row["ships"].split("; ")[0]),
        "fixed": row["type"] in FIXED,
    }
    return {
        "category": (CATEGORIES | FIXED)[row["type"]],
        "length": model_size_cm(row["length_m"]),
        "beam": model_size_cm(row["beam_m"]),
        "speed": round_half_up(Decimal(row["speed_kn"])),
        "hull": round_half_up(Decimal("0.2" if row["type"] == "AK" else "0.4") * Decimal(row["standard_t"]).sqrt()),
        "armour": 1 + int((Decimal(row["belt_mm"]) / 45).to_integral_value(ROUND_CEILING)),
        **battery(int(row["main_guns"]), Decimal(row["main_calibre_mm"])),
        "torpedo": min(12, 4 + tubes) if tubes else 0,
    } | {field: value for field, value in optional.items() if value}


def yaml_value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {each}" for key, each in value.items()) + "}"
    return "yes" if value is True else value


def navy_file(code, rows):
    """Return the YAML of one navy's cards. The catalogue relies on this layout to read one class alone."""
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
        lines += [f"    {field}: {yaml_value(value)}" for field, value in derive(row).items()] + [""]
    sisters = ((name, derive(row).get("planes", 0)) for row in rows for name in row["ships"].split("; "))
    others = [f"  {name}: {{planes: {planes_of(name)}}}" for name, usual in sisters if planes_of(name) != usual]
    return "\n".join([*lines, *(["ships:", *others, ""] if others else [])])


def main():
    rows = particulars()
    for code in dict.fromkeys(row["navy"] for row in rows):
        path = DATA / "ships" / f"{NAVIES.get(code, 'forts').lower().replace(' ', '-')}.yaml"
        path.write_text(navy_file(code, [row for row in rows if row["navy"] == code]), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
