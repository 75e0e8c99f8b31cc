"""Who is asking, and how much of a game they may know."""

from typing import Literal, NamedTuple, NewType

from admiral_ref.rules.model.state import Game, Sources

# A game as one seat knows it. Analysis and the views take nothing else, so mypy finds a way round the filter.
Known = NewType("Known", Game)


class Seat(NamedTuple):
    role: Literal["referee", "side", "onlooker"]
    side: int | None = None
    at_keyboard: bool = False  # at the computer that holds the files, and so may name them


# The referee may be one of the players, so knows no side's secrets.
REFEREE = Seat("referee", at_keyboard=True)
REFEREE_ELSEWHERE = Seat("referee")
ONLOOKER = Seat("onlooker")


def seat_of(side: int) -> Seat:
    return Seat("side", side)


def known_to(game: Game, seat: Seat) -> Known:
    """Return the game as the seat may know it. What is kept is named, so a new field or slot starts hidden."""
    seen_by = game.rules.modules.slot_filters
    return Known(
        Game(
            rules=game.rules,
            sources=game.sources if seat.at_keyboard else Sources(),
            name=game.name,
            table=game.table,
            sides=game.sides,
            units=game.units,
            turn=game.turn,
            under_way=game.under_way,
            next_side=game.next_side,
            activation=game.activation,
            deck_entered=game.deck_entered,
            die_entered=game.die_entered,
            initiative_dice=(
                game.initiative_dice[0] if seat.side == 0 else 0,
                game.initiative_dice[1] if seat.side == 1 else 0,
            ),
            initiative_tied=game.initiative_tied,
            winner=game.winner,
            ended_by=game.ended_by,
            loose=game.loose,
            real_dice=game.real_dice,
            rough=game.rough,
            computer=game.computer,
            decks=(game.decks[0] if seat.side == 0 else (), game.decks[1] if seat.side == 1 else ()),
            switched_on=game.switched_on,
            shared_go=game.shared_go,
            slots=tuple(
                [(key, seen) for key, value in game.slots if key in seen_by and (seen := seen_by[key](value, seat))]
            ),
        )
    )
