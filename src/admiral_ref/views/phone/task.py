"""What a seat has to do, as buttons and pads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from admiral_ref.orders.tokens import quote
from admiral_ref.orders.vocabulary import ATTACK_STEPS
from admiral_ref.orders.writing import write_step
from admiral_ref.rules import orders
from admiral_ref.rules.facts.words import DRAW, MISS, TACTICAL
from admiral_ref.rules.model.plane import compass, tidy
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.phone import Part
from admiral_ref.views.phone.board import unit_part
from admiral_ref.views.rulings import named_heading_text, position_text
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.odds import ShotOdds
    from admiral_ref.analysis.options import AttackChoice, Options, TargetChoice
    from admiral_ref.analysis.tasks import Task

_HEADINGS = 16  # that the position pad offers
_MISHAPS = ("aground", "mine")


def button(label: str, order: str) -> Part:
    return {"label": label, "order": order}


def task_part(voice: Voice, game: Known, task: Task) -> Part:
    """Describe what the seat has to do now, with the buttons and pads for doing it."""
    part: Part = {
        "kind": task.kind,
        "title": _task_title(voice, game, task),
        "undo": button(voice("phone.undo"), "undo") if task.may_undo else None,
        "redo": button(voice("phone.redo"), "redo") if task.may_redo else None,
        "time": button(voice("phone.time"), "time") if task.may_end_turn else None,
        "measure": [_position_pad(voice, game, unit, after_her_move=True) for unit in task.to_measure],
        "note": _task_note(voice, game, task),
    }
    if task.kind == "tactical":
        return part | _tactical_part(voice, game, task)
    if task.kind == "card":
        return part | {"turn": button(voice("phone.turn_card"), "next"), "top": [unit.name for unit in task.units]}
    if task.kind == "pick":
        return part | {"units": [unit_part(voice, game, unit) for unit in task.units]}
    return part | _active_ship_part(voice, game, task.options, task) if task.options else part


def _task_title(voice: Voice, game: Known, task: Task) -> str:
    if game.winner is not None:
        return voice("phone.draw") if game.winner == DRAW else voice("phone.winner", side=game.winner)
    if task.kind != "wait":
        return voice(f"phone.task.{task.kind}", side=game.sides[task.sides[0]])
    if game.active:
        return voice("phone.wait.ship", side=game.sides[game.active.side], unit=game.active.name)
    if game.phase == TACTICAL and not game.loose:
        awaited = [name for name, is_in in zip(game.sides, game.die_entered, strict=False) if not is_in]
        return voice("phone.wait.sides", sides=awaited)
    side = game.side_to_play
    return voice("phone.wait.time") if side is None else voice("phone.wait.go", side=game.sides[side])


def _task_note(voice: Voice, game: Known, task: Task) -> str:
    """Word the note that a side proposes the time phase or that the initiative was tied, or return ""."""
    if task.time_proposed_by is not None:
        side, other = game.sides[task.time_proposed_by], game.sides[1 - task.time_proposed_by]
        return voice("fact.time_proposed", side=side, other=other)
    return voice("fact.initiative_again") if game.initiative_tied else ""


def _tactical_part(voice: Voice, game: Known, task: Task) -> Part:
    """Describe the tactical phase's controls: the deck to stack, and the initiative dice to enter."""
    side = task.sides[0]
    deck = {
        "order": f"deck {quote(game.sides[side])}",
        "cards": [
            {"name": name, "quoted": quote(name), "ships": "" if ships == (name,) else ", ".join(ships)}
            for name, ships in task.cards
        ],
        "stacked": game.deck_entered[side],
    }
    dice = [
        {
            "title": voice("phone.initiative_of", side=game.sides[each]),
            "order": f"initiative {quote(game.sides[each])}",
            "faces": game.rules.initiative_die,
            "may_roll": not game.real_dice,
        }
        for each in task.sides
    ]
    return {"deck": deck if len(task.cards) > 1 else None, "dice": dice}


def _active_ship_part(voice: Voice, game: Known, options: Options, task: Task) -> Part:
    """Describe the active ship's controls: speed, move, turns, position, targets and other steps."""
    unit = options.unit
    name = quote(unit.name)
    cannot_turn = "panel.turn_after" if options.turn_after else "panel.no_turn"
    turning = "panel.may_turn" if options.may_turn else cannot_turn
    facts = [voice("phone.cm_left", left=round(options.cm_left, 1)), voice(turning, more=options.turn_after)]
    speeds, run_out = options.speeds(), options.run_out if unit.at else 0
    done = voice("phone.run_out", cm=round(run_out, 1)) if run_out else voice("phone.done")
    style = "measured" if game.rough else "exact"
    return {
        "unit": unit_part(voice, game, unit, task.notes),
        "facts": " · ".join(facts) if options.is_mobile else "",
        "place": position_text(voice.for_game(game), unit.at) if unit.at else "",
        # With no position her legs change nothing that we know, so they stay out of the way.
        "style": style if unit.at else "tape",
        "speed": {"order": f"{name} speed", "low": speeds[0], "high": speeds[1], "now": unit.speed} if speeds else None,
        "leg": {"order": f"{name} move", "most": round(options.cm_left, 1)} if options.cm_left else None,
        "turns": [button(_turn_label(voice, each), _order_text(unit, *each)) for each in options.turns()],
        "position": _position_pad(voice, game, unit) if options.is_mobile else None,
        "targets": [_target_part(voice, game, options, each, task) for each in options.target_choices()],
        "others": "withheld" if task.withheld else "out_of_reach",
        "no_targets": voice("phone.attacked" if unit.fired else "phone.unarmed"),
        "steps": [_step_button(voice, unit, each) for each in options.other_steps()],
        "done": button(done, f"{name} done"),
        "suggest": button(voice("phone.suggest"), f"suggest {name}") if unit.at else None,
    }


def _order_text(unit: Unit, *steps: orders.Step) -> str:
    return " ".join([quote(unit.name), *(write_step(step, quote) for step in steps)])


def _turn_label(voice: Voice, steps: tuple[orders.Step, ...]) -> str:
    """Word the label of a turn's button, with any run that must come before the turn."""
    *first, turn = steps
    assert isinstance(turn, orders.Turn)
    label = voice(f"phone.{turn.direction}")
    if first and isinstance(first[0], orders.Move):
        return voice("phone.turn_after", turn=label, cm=first[0].cm)
    return label


def _step_button(voice: Voice, unit: Unit, step: orders.Step) -> Part:
    """Return the button for a step such as smoke or withdrawing, marked as common or not."""
    word, *rest = write_step(step, quote).split()
    label = voice.wording.get(f"phone.step.{word}") or voice.order(word)
    label = f"{label}: {', '.join(map(voice.term, rest))}" if rest else label
    # On the tape every edge is open to her, and so they are folded away with the mishaps.
    is_rare = word in _MISHAPS or (word == "withdraw" and unit.at is None)
    return button(label, _order_text(unit, step)) | {"common": not is_rare}


def _position_pad(voice: Voice, game: Known, unit: Unit, *, after_her_move: bool = False) -> Part:
    """Describe the pad for entering a unit's position, with her possible headings and which to show first."""
    turn, most = game.rules.max_turn, min(_HEADINGS // 2, int(180 // game.rules.max_turn))
    if unit.at is None or after_her_move:
        now = round(unit.at.heading * _HEADINGS / 360) % _HEADINGS if unit.at else 0
        headings = [compass((now + each) * 360 / _HEADINGS) for each in range(-_HEADINGS // 2, _HEADINGS // 2 + 1)]
        ways = [button(named_heading_text(voice, each), f"{each:g}") for each in headings]
        if unit.at and not unit.stopped_short:
            # The way that she has come gives a better heading than the eye does.
            ways[len(ways) // 2] = button(voice("phone.our_heading"), "")
    else:
        ways = [_turned_button(voice, game, unit.at.heading, count * turn) for count in range(-most, most + 1)]
    return {
        "title": voice("phone.position_of", unit=unit.name),
        "order": f"{quote(unit.name)} at",
        "ways": ways,
        "start": len(ways) // 2,
    }


def _turned_button(voice: Voice, game: Known, heading: float, angle: float) -> Part:
    """Return the position pad's button for having turned by `angle` from `heading`. Port is negative."""
    direction = "port" if angle < 0 else "starboard"
    label = voice("phone.turned", angle=abs(angle), direction=direction) if angle else voice("phone.straight")
    if not game.rough:
        return button(label, str(tidy(compass(heading + angle))))
    return button(label, f"{direction} {abs(angle):g}" if angle else "")


def _target_part(voice: Voice, game: Known, options: Options, choice: TargetChoice, task: Task) -> Part:
    """Describe a target: the unit, her range and arc, and each attack that may be made on her."""
    target, seen = choice.prospect.target, choice.prospect.seen
    where = [f"{voice.rounded(seen.range, 0)} cm", voice.term(seen.arc)] if seen else []
    if seen and seen.sight.blocker:
        where[1] = voice("phone.behind", blocker=seen.sight.blocker)
    attacks = [
        _attack_part(voice, game, options, choice, each)
        | ({"summary": voice("phone.withheld")} if (target.name, each.weapon.name) in task.withheld else {})
        for each in choice.attacks
    ]
    return {"unit": unit_part(voice, game, target), "lie": " · ".join(where), "attacks": attacks}


def _attack_part(voice: Voice, game: Known, options: Options, choice: TargetChoice, attack: AttackChoice) -> Part:
    """Describe the pad for one weapon's attack on a target: its order, die, optional words and odds."""
    unit, target, seen, weapon = options.unit, choice.prospect.target, choice.prospect.seen, attack.weapon
    words = []
    if options.has_arcs and not (weapon.from_above or weapon.side_arcs_only):
        words.append(button(voice("phone.end_on"), "end-on"))
    if seen and not attack.odds and not weapon.from_above:
        words += [button(voice("phone.beam"), "beam"), button(voice("phone.clear"), "clear")]
    asks_her_arc = weapon.formulas and "target_arc" in weapon.formulas.names
    if (game.rules.modifier_index.asks_the_situation or asks_her_arc) and not seen:
        words.append(button(voice("phone.raking"), "raking"))
    asks_the_range = not weapon.from_above or bool(weapon.formulas and weapon.formulas.range_limits)
    damages = [voice.rounded(float(each.expected)) for each in attack.odds.values()]
    return {
        "weapon": voice(f"phone.weapon.{weapon.name}"),
        "title": voice(f"shot.{weapon.name}", attacker=unit.name, target=target.name),
        "order": f"{quote(unit.name)} {ATTACK_STEPS[weapon.name]} {quote(target.name)}",
        "faces": attack.faces,
        "may_roll": not game.real_dice,
        "in_reach": bool(attack.odds),
        "needs_range": asks_the_range and not (seen and attack.odds),
        "asks_first": choice.in_doubt and bool(attack.odds),
        "range": voice.rounded(seen.range, 0) if seen else "",
        "words": words,
        "odds": [_odds_text(voice, odds, up_to) for up_to, odds in attack.odds.items()],
        "summary": voice("phone.average", damage=" / ".join(damages)) if damages else voice("phone.no_shot"),
    }


def _odds_text(voice: Voice, odds: ShotOdds, up_to: float | None) -> str:
    """Word a shot's chance of hitting and average damage, with its band's limit if `up_to` gives one."""
    text = voice("phone.odds", hits=round(100 * (1 - odds.chances[MISS])), damage=voice.rounded(float(odds.expected)))
    return voice("phone.band", edge=up_to, odds=text) if up_to else text
