"""Invented tables for measuring the captain. Each depends on its seed alone."""

import json
import random
from math import cos, pi, sin
from pathlib import Path
from tempfile import TemporaryDirectory

import shapely

from admiral_ref.captain.simulation import Trial
from admiral_ref.files.definitions.library import given_sources
from admiral_ref.files.definitions.scenario import read_scenario
from admiral_ref.rules.model.state import Sources

WIDTH, HEIGHT = 240, 180
FLEETS = (
    ("Zara", "Leander", "Soldati"),
    ("Littorio", "Trento", "Tribal", "Tribal"),
    ("Leander", "Leander"),
    ("Zara", "Trento", "Soldati", "Soldati"),
    ("Warspite", "Zara", "Leander", "Tribal", "Tribal"),
    ("Leander", "Tribal", "Tribal", "Spica"),
)
EIGHT = ("Littorio", "Warspite", "Zara", "Trento", "Leander", "Leander", "Soldati", "Tribal")
SEEKERS = ("Pola", "Leander", "Littorio", "Soldati", "Warspite", "Trento")


def trial_of(path, rules=None):
    scenario = read_scenario(path, Sources(), given_sources(rules, ()) if rules else Sources())
    return Trial(scenario.game, scenario.roll_admirals, seed=1, max_turns=60)


def trial_from(scenario, ruleset=None):
    """From a scenario's file or its contents, and a ruleset's text."""
    with TemporaryDirectory() as folder:
        path, rules = Path(folder) / "scenario.yaml", Path(folder) / "rules.yaml"
        if isinstance(scenario, Path):
            path = scenario
        else:
            path.write_text(json.dumps(scenario))
        rules.write_text(ruleset or "")
        return trial_of(path, str(rules) if ruleset else None)


def blob(chance, x, y, radius):
    corners = chance.randint(5, 9)
    rays = ((2 * pi * n / corners, radius * chance.uniform(0.6, 1.0)) for n in range(corners))
    return [[round(x + cm * cos(angle), 1), round(y + cm * sin(angle), 1)] for angle, cm in rays]


def opposite(point):
    return [WIDTH - point[0], HEIGHT - point[1]]


def in_ranks(ships):
    """Two like fleets in ranks of up to ten, with their front ranks 50 cm apart."""
    abreast = min(ships, 10)
    places = [[95 - 12 * (n // abreast), 10 + 160 * (n % abreast + 0.5) / abreast] for n in range(ships)]
    sides = {"Red": (places, 60), "Blue": (list(map(opposite, places)), 240)}
    return {
        "sides": [
            {
                "name": side,
                "units": [
                    {"name": f"{side} {n}", "class": EIGHT[n % 8], "at": at, "heading": heading}
                    for n, at in enumerate(points)
                ],
            }
            for side, (points, heading) in sides.items()
        ]
    }


def mirrored(seed, *, islands, classes=None, card=None):
    """Each fleet, and each island, is the other turned half round the table's centre. They fight to the finish."""
    chance = random.Random(seed)
    classes = classes or FLEETS[seed // 2 % len(FLEETS)]
    lead, y = 15 * len(classes) + chance.randint(0, 30), chance.randint(20, 40)
    heading = chance.choice((45, 67.5, 90))
    red = [{"class": each, "at": [lead - 15 * n, y], "heading": heading} for n, each in enumerate(classes)]
    blue = [each | {"at": opposite(each["at"]), "heading": heading + 180} for each in red]
    land, pairs = [], chance.randint(1, 2)
    for _ in range(pairs if islands else 0):
        centre, radius = [chance.randint(40, 200), chance.randint(72, 90)], chance.randint(7, 15)
        outline = blob(chance, *centre, radius)
        pair = [{"centre": at, "radius": radius} for at in (centre, opposite(centre))]
        land += pair if chance.random() < 0.5 else [{"outline": outline}, {"outline": list(map(opposite, outline))}]
    sides = [
        {"name": side, "units": [{"name": f"{side} {n}", **each, "card": card or {}} for n, each in enumerate(fleet)]}
        for side, fleet in (("Red", red), ("Blue", blue))
    ]
    return {"sides": sides, "islands": [{"name": f"Isle {n}", **each} for n, each in enumerate(land)]}


def with_the_box(seed):
    """Mirrored, with every module, mines on each ship, a carrier in one fleet of three, and one night in four."""
    classes = FLEETS[seed // 2 % len(FLEETS)] + (("Eagle",) if seed % 3 == 0 else ())
    scenario = mirrored(seed, islands=seed % 2, classes=classes, card={"mines": 2}) | {"modules": "all"}
    return scenario | ({"visibility": 40} if seed % 8 in (1, 2) else {})


def _cape(chance, x, north):
    tip, half = chance.randint(100, 150), chance.randint(5, 14)
    outline = [[x - half, 0], [x + half, 0], [x + chance.randint(2, 12), tip], [x - chance.randint(2, 12), tip - 5]]
    return [[x, HEIGHT - y] for x, y in outline] if north else outline


def _land(chance, kind, target):
    if kind == "cape":
        return [_cape(chance, chance.randint(100, 140), chance.random() < 0.5)]
    if kind == "two capes":
        north = chance.random() < 0.5
        return [_cape(chance, chance.randint(80, 95), north), _cape(chance, chance.randint(140, 160), not north)]
    if kind == "channel":
        half, ys = chance.randint(6, 14), [chance.randint(50, 130)]
        ys += [ys[0] + chance.randint(-25, 25), ys[0] + chance.randint(-25, 25)]
        middle = list(zip((85, 120, 155), ys, strict=True))
        return [
            [[85, edge], *([x, y + way * half] for x, y in middle), [155, edge]] for edge, way in ((0, -1), (HEIGHT, 1))
        ]
    if kind == "harbour":
        (x, y), room, mouth = target, chance.randint(18, 26), chance.randint(9, 16)
        ring = shapely.box(-room - 4, -room - 4, room + 4, room + 4) - shapely.box(-room, -room, room, room)
        gate = chance.choice([(0, -mouth, 40, mouth), (-mouth, 0, mouth, 40), (-mouth, -40, mouth, 0)])
        return [[[x + east, y + north] for east, north in (ring - shapely.box(*gate)).exterior.coords[:-1]]]
    return [blob(chance, chance.randint(70, 170), chance.randint(0, HEIGHT), chance.randint(14, 34)) for _ in range(8)]


COASTS = ("cape", "two capes", "channel", "harbour", "archipelago")


def coast(seed):
    """One ship seeks a stopped and unarmed one. Land hides her, and there is a way through at least 10 cm wide."""
    chance = random.Random(seed)
    while True:
        start, target = ([chance.randint(*xs), chance.randint(45, 135)] for xs in ((25, 55), (178, 195)))
        land = _land(chance, COASTS[seed % len(COASTS)], target)
        shore = shapely.union_all([shapely.Polygon(each) for each in land])
        basins = shapely.get_parts((shapely.box(0, 0, WIDTH, HEIGHT) - shore).buffer(-5))
        joined = any(each.contains(shapely.MultiPoint([start, target])) for each in basins)
        roomy = shore.distance(shapely.MultiPoint([start, target])) > 12
        if joined and roomy and shore.intersects(shapely.LineString([start, target])):
            break
    seeker = {"name": "Seeker", "class": chance.choice(SEEKERS), "at": start, "heading": 22.5 * chance.randint(0, 15)}
    card = {"speed": 0, "die": "none", "coefficient": 0, "torpedo": 0}
    hulk = {"name": "Hulk", "class": "Patrick Henry", "at": target, "heading": 0, "card": card}
    return {
        "sides": [{"name": "Red", "units": [seeker | {"speed": 10}]}, {"name": "Blue", "units": [hulk]}],
        "islands": [{"name": f"Land {n}", "outline": each} for n, each in enumerate(land)],
    }
