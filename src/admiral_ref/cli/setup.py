"""`setup`: the interview for somebody who has the game's manual."""

from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import open_reader


def setup_command(out: Output) -> None:
    """Put in the rules and cards of your own manual, by answering questions."""
    # Imported late, since `--help` loads every command.
    from admiral_ref.interview.dialogue import Dialogue
    from admiral_ref.interview.session import Interview

    Interview(Dialogue(out.voice, out.show, open_reader(out).read)).run()
