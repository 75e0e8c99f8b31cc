"""The process that answers long questions from its own reading of the saved game, which it never writes.

Each line of its input is a question, and each reply is a line with a size and then that many bytes. It ends with its
input, and so does not outlive a server that was killed.
"""

import json
import sys
from pathlib import Path

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.page import posted_data
from admiral_ref.desk.queries import long_query
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import Seat
from admiral_ref.rules.model.state import Sources
from admiral_ref.server.questions import LongQuestion
from admiral_ref.server.room import json_bytes
from admiral_ref.views.voice import voice_of


def answer(desk: Desk, question: LongQuestion) -> bytes:
    """Answer a long question, as JSON. Return no bytes for a refusal, which the server must give for `why`."""
    seat, desk.captain = question.seat, question.captain
    if desk.file != Path(question.file):
        desk.resume(Path(question.file))
    try:
        with desk.holding(seat) as referee:
            if (query := long_query(question.text, desk.view(seat).game)) is None:
                return b""
            reply, view = desk.give(seat, query), desk.view(seat)
            view.revision = referee.last_version.records + question.skipped
    except Refusal:
        return b""
    return json_bytes(posted_data(view, reply, voice_of(question.language)))


def main() -> None:
    """Answer each question on standard input, until it ends."""
    desk = Desk(Sources())
    for line in sys.stdin.buffer:
        question = LongQuestion(*json.loads(line))
        reply = answer(desk, question._replace(seat=Seat(*question.seat)))
        sys.stdout.buffer.writelines([b"%d\n" % len(reply), reply])
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
