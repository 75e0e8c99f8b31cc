"""The single values of a ruleset, each with the way to read it."""

from collections.abc import Callable
from typing import Any

from admiral_ref.files.checker import Checker, is_none
from admiral_ref.files.yaml_tree import Node
from admiral_ref.orders.numbers import read_dice
from admiral_ref.rules.ruleset import CALIBRE_DICE, Dice

Reader = Callable[[Checker, Node, str], Any]
DICE = (4, *CALIBRE_DICE, 20)
_TIME_PARTS = ("wrecks", "fires", "timers")


def _number(low: float, high: float) -> Reader:
    return lambda check, node, what: float(check.number(node, what, low, high))


def _whole(low: int, high: int = 1000) -> Reader:
    return lambda check, node, what: check.whole(node, what, low, high)


def _whole_or_none(low: int) -> Reader:
    return lambda check, node, what: None if is_none(node) else check.whole(node, what, low, 1000)


def _choice(*choices: str) -> Reader:
    return lambda check, node, what: check.choice(node, what, choices)


def _share(most: int = 1) -> Reader:
    return lambda check, node, what: check.share(node, what, most)


def _size(check: Checker, node: Node, what: str) -> tuple[float, float]:
    return check.point(node, what, 1)


def _die(check: Checker, node: Node, what: str) -> int:
    return check.die(node, what, DICE)


def _dice(check: Checker, node: Node, what: str) -> Dice:
    count, faces = read_dice(node.text or "") or (0, 0)
    if not 1 <= count <= 3 or faces not in DICE:
        check.wrong(node, "value.dice", what)
        return Dice(1, 6)
    return Dice(count, faces)


def _time_order(check: Checker, node: Node, what: str) -> tuple[str, ...]:
    order = tuple(check.choice(item, what, _TIME_PARTS) for item in check.items(node, what))
    if sorted(order) != sorted(_TIME_PARTS):
        check.fault(node, "value.each_once", what=what, choices=list(_TIME_PARTS))
    return order


_ROUNDING = _choice("down", "nearest", "up")
SETTINGS: dict[str, Reader] = {
    "smallest_table": _size,
    "largest_table": _size,
    "tolerance": _number(1e-9, 1),
    "start_speed": _share(),
    "start_rounding": _ROUNDING,
    "admiral_die": _die,
    "admiral_share": _share(),
    "admiral_value": _choice("highest", "sum"),
    "initiative_die": _die,
    "initiative_adds_admiral": Checker.flag,
    "reroll_adds_admiral": Checker.flag,
    "time_order": _time_order,
    "cm_per_knot": _number(0.01, 100),
    "full_move": Checker.flag,
    "speed_change": _share(2),
    "speed_first": Checker.flag,
    "astern_speed": _share(),
    "astern_rounding": _ROUNDING,
    "max_turn": _number(1, 180),
    "turn_run": _number(0.1, 100),
    "turn_again": Checker.flag,
    "carry_run": Checker.flag,
    "aground_speed_share": _share(100),
    "aground_hull_share": _share(),
    "edge_withdraws": Checker.flag,
    "slack_cm": _number(0, 1000),
    "slack_degrees": _number(0, 180),
    "short_move": _share(),
    "close_call": _number(0, 100),
    "friends_block": Checker.flag,
    "wrecks_block": Checker.flag,
    "covering_hull_blocks": Checker.flag,
    "side_arc": _number(1, 180),
    "total": _choice("add", "multiply", "multiply_modified"),
    "severity_from": _choice("die", "modified", "total"),
    "miss_at": _whole_or_none(-1000),
    "heavy_share": _share(100),
    "light_share": _share(100),
    "bounce_damage": _whole_or_none(0),
    "torpedo_range": _number(0.1, 10_000),
    "torpedo_is_the_attack": Checker.flag,
    "torpedo_needs_sight": Checker.flag,
    "torpedo_die": _die,
    "torpedo_miss_at": _whole_or_none(-1000),
    "torpedo_least_damage": _whole(0),
    "torpedo_knots": _whole(0),
    "torpedo_slows": _choice("maximum", "speed", "both"),
    "torpedo_reload": _whole(0),
    "critical_dice": _dice,
    "withdrawn_share": _share(),
}
