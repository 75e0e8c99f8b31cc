"""Replaying a manual's worked examples under the owner's rules, with no die of ours."""

from typing import NamedTuple

from admiral_ref.desk.calculator import Calculator
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.faults import BadFile, Fault
from admiral_ref.files.io.values import ValueReader, is_none, key_of, match_key, match_name, read_flag
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.words import HEAVY, LIGHT, MISS
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.settings import LARGEST_NUMBER
from admiral_ref.rules.model.weapons import Steps
from admiral_ref.views.voice import voice_of

RESULTS = ("total", "severity", "damage", "critical")  # in the order in which they become known
MOST_EXAMPLES = 200
# The first result that is left open when a step lacks one of its dice.
_FIRST_LEFT_OPEN = {"total": 0, "hits": 1, "heavy": 1, "heavy_damage": 2, "light_damage": 2, "critical": 3}
Result = int | str | bool  # a critical is its name, or a yes or no


class Replay(NamedTuple):
    """One example, with what the rules make of it."""

    line: int
    text: str
    source: str
    expected: dict[str, Result]
    actual: dict[str, Result]  # all that its dice settle
    differences: list[str]
    shot: Shot
    facts: tuple[Fact, ...]  # of its whole ruling, which has stand-ins for any dice that it lacks
    steps: tuple[str, ...]  # those that its own dice settle
    has_critical_die: bool


class Replays(NamedTuple):
    ruled: list[Replay]
    faults: list[Fault]  # of those that could not be ruled, and one for each that differs
    given: int

    @property
    def agreeing(self) -> int:
        return sum(not each.differences for each in self.ruled)


def replay_examples(library: Library, node: Node | None, file: object) -> Replays:
    """Replay a ruleset's `examples` under the library's rules and cards. A fault names `file` and the node's line."""
    reader = ValueReader(file)
    items = [node] if node and node.pairs else reader.items(node, "examples", MOST_EXAMPLES)
    calculator, ruled = Calculator(library, seed=0), []
    try:
        for item in items:
            calculator.known.clear()
            if replay := _replay(reader, calculator, item):
                ruled.append(replay)
                if replay.differences:
                    reader.fault(item, "advice.example.differs", text=replay.text, names=replay.differences)
    except BadFile:
        pass  # The reader has stopped at too many faults, and still holds them.
    return Replays(ruled, reader.faults, len(items))


def _replay(reader: ValueReader, calculator: Calculator, node: Node) -> Replay | None:
    """Read and rule one example, or note why it cannot be ruled and return None."""
    rules, faults = calculator.library.rules, len(reader.faults)
    fields = reader.fields(node, "examples", ("shot", *RESULTS, "source"), ["shot"])
    text, source = (" ".join(reader.text(fields.get(key), key).split()) for key in ("shot", "source"))
    expected = {key: _read_result(reader, rules, key, fields[key]) for key in RESULTS if key in fields}
    if len(reader.faults) == faults and not expected:
        reader.fault(node, "advice.example.no_result", names=RESULTS)
    if len(reader.faults) > faults:
        return None

    # A missing die is given its lowest face so that the ruling can end, and all that hangs on it is set aside.
    needs: list[NeedDie] = []
    try:
        while isinstance(reply := calculator.handle(text, tuple(each.dice.number for each in needs)), NeedDie):
            needs.append(reply)
    except Refusal as refusal:
        reader.fault(fields["shot"], refusal)
        return None
    shot = next((each for each in reply.facts if isinstance(each, Shot)), None) if reply else None
    if not (reply and shot):
        reader.fault(fields["shot"], "advice.example.no_roll" if reply and reply.data else "advice.example.not_a_shot")
        return None

    keys = {rules.weapon(shot.weapon).key_of(step): step for step in Steps._fields}
    open_step = keys.get(needs[0].formula) if needs else None
    has_critical_die = not open_step and not any(each.purpose == "critical" for each in needs)
    results: dict[str, Result] = {"total": shot.total, "severity": shot.severity, "damage": shot.damage}
    results["critical"] = _critical_of(rules, shot) if has_critical_die else True
    actual = {key: results[key] for key in RESULTS[: _FIRST_LEFT_OPEN.get(open_step or "")]}
    names_a_critical = expected.get("critical") in rules.critical_named
    if expected.keys() - actual.keys() or (names_a_critical and not has_critical_die):
        reader.fault(fields["shot"], needs[0].refusal())
        return None
    differences = [key for key, value in expected.items() if not _agrees(rules, shot, key, value, actual[key])]
    steps = Steps._fields[: Steps._fields.index(open_step) if open_step else None]
    return Replay(node.line, text, source, expected, actual, differences, shot, reply.facts, steps, has_critical_die)


def _read_result(reader: ValueReader, rules: Ruleset, key: str, node: Node) -> Result:
    if key == "severity":
        in_italian = {key_of(voice_of("it").term(each)): each for each in (MISS, LIGHT, HEAVY)}
        return in_italian.get(key_of(node.text or "")) or reader.choice(node, key, (MISS, LIGHT, HEAVY))
    if key != "critical":
        return reader.whole(node, key, -LARGEST_NUMBER if key == "total" else 0, LARGEST_NUMBER)
    special = [kind.special_critical for kind in rules.modules.weapons.values() if kind.special_critical]
    names = [each.name for each in rules.criticals]
    if name := match_name(node.text or "", names) or match_key(node.text, special):
        return name
    flag = False if is_none(node) and not node.blank else read_flag(node.text or "")
    if flag is None:
        reader.wrong(node, "value.choice", key, choices=["yes", "no", *names])
    return bool(flag)


def _critical_of(rules: Ruleset, shot: Shot) -> Result:
    """Return the name of the critical that the shot rolled on the table, or no."""
    rolled = rules.critical_rolled.get(shot.crit) if shot.crit else None
    return rolled.name if rolled else False


def _agrees(rules: Ruleset, shot: Shot, key: str, expected: Result, actual: Result) -> bool:
    """Say whether a result is as expected. Any roll on the table is a yes, and a torpedo's hit has its own name."""
    if key == "critical" and expected is True:
        return shot.crit is not None
    if key == "critical" and expected == rules.weapon(shot.weapon).special_critical:
        return shot.severity != MISS
    return expected == actual
