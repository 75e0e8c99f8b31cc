"""Write data/ships/*.yaml from the ships' real particulars. Every figure here is a house value."""

import csv
import textwrap
from decimal import ROUND_CEILING, ROUND_HALF_UP, Decimal
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"
NAVIES = {"it": "Italy", "uk": "Britain", "de": "Germany", "fr": "France", "us": "United States", "jp": "Japan"}
CATEGORIES = {"BB": 5, "BC": 5, "CV": 5, "CA": 4, "CL": 3, "AK": 3, "DD": 2, "TB": 2, "MTB": 1}
DICE_FROM_MM = {280: "d12", 190: "d10", 140: "d8", 75: "d6"}
SCALE = 1850


def particulars():
    with open(DATA / "particulars" / "particulars.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def rounded(value):
    return int(value.quantize(Decimal(1), ROUND_HALF_UP))


def model_cm(metres):
    return float((Decimal(metres) * 100 / SCALE).quantize(Decimal("0.1"), ROUND_HALF_UP))


def derive(row):
    calibre, tubes = Decimal(row["main_calibre_mm"]), int(row["torpedo_tubes"])
    die = next((die for least, die in DICE_FROM_MM.items() if calibre >= least), "none")
    weight_of_fire = int(row["main_guns"]) * calibre * calibre.sqrt() / 5000
    return {
        "category": CATEGORIES[row["type"]],
        "length": model_cm(row["length_m"]),
        "beam": model_cm(row["beam_m"]),
        "speed": rounded(Decimal(row["speed_kn"])),
        "hull": rounded(Decimal("0.2" if row["type"] == "AK" else "0.4") * Decimal(row["standard_t"]).sqrt()),
        "armour": 1 + int((Decimal(row["belt_mm"]) / 45).to_integral_value(ROUND_CEILING)),
        "coefficient": 0 if die == "none" else max(1, rounded(weight_of_fire)),
        "die": die,
        "torpedo": min(12, 4 + tubes) if tubes else 0,
    }


def navy_file(code, rows):
    lines = [
        "# House values, derived from real particulars by tools/derive_cards.py. They are not official.",
        "# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml",
        f"navy: {NAVIES[code]}",
        "classes:",
    ]
    for row in rows:
        names = ", ".join(name.replace(" ", "\0") for name in row["ships"].split("; "))
        ships = textwrap.fill(f"    ships: [{names}]", 100, subsequent_indent=" " * 12, break_on_hyphens=False)
        lines += [f"  {row['class']}:", ships.replace("\0", " "), f"    type: {row['type']}"]
        lines += [f"    {field}: {value}" for field, value in derive(row).items()] + [""]
    return "\n".join(lines)


def main():
    rows = particulars()
    for code, navy in NAVIES.items():
        path = DATA / "ships" / f"{navy.lower().replace(' ', '-')}.yaml"
        path.write_text(navy_file(code, [row for row in rows if row["navy"] == code]), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
