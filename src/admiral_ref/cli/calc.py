"""`calc`: a prompt for look-ups, with no game."""

from admiral_ref.cli.asking import PromptAsker
from admiral_ref.cli.options import Seed
from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import is_figures, open_reader
from admiral_ref.desk.calculator import Calculator
from admiral_ref.desk.questions import DieQuestion
from admiral_ref.files.definitions.library import library_for, sources_in_force
from admiral_ref.orders.names import fold
from admiral_ref.orders.vocabulary import ITALIAN_KEYWORDS, QUERY_WORDS, QUIT_WORDS
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.blocks import Line
from admiral_ref.views.data import error_data
from admiral_ref.views.explain import calc_help_blocks, formula_words
from admiral_ref.views.rulings import refusal_lines


def calc_command(out: Output, given: Sources, seed: Seed = None) -> None:
    """Look up shots at a prompt, for a game that is run on paper: `za f aj r64 7`."""
    library, reader = library_for(given), open_reader(out)
    calculator, asker = Calculator(library, fresh_seed(seed)), PromptAsker(out, reader)
    out.tell(sources_in_force(library.rules, library.sources))
    out.show([Line(out.voice("calc.welcome"))])

    def completions(text: str) -> list[str]:
        begun, rules = fold(text.rpartition(" ")[2]), library.rules
        words = [word for word in formula_words(rules) if word != "has"]
        spoken = [ITALIAN_KEYWORDS[word] for word in words] if out.voice.language == "it" else words
        own = (word for word in dict.fromkeys([*spoken, *rules.card_values]) if begun and word.startswith(begun))
        return [*calculator.completions(text), *own]

    while True:
        try:
            line = reader.read("calc> ", completions=completions)
            if fold(line.strip()) in QUIT_WORDS:
                reader.stop_the_paste()
                return
            answers: tuple[int | None, ...] = ()
            asker.forget_typed_ahead()
            while isinstance(reply := calculator.handle(line, answers), NeedDie):
                question = DieQuestion(reply)
                # On a pipe, only a line of figures can have been meant as an answer.
                is_answered = reader.interactive or is_figures(reader.peek(question.text(out.voice)))
                die = asker.ask(question) if is_answered else None
                answers += (die if isinstance(die, int) else None,)
        except KeyboardInterrupt:
            reader.stop_the_paste()
        except EOFError:
            return
        except Refusal as refusal:
            out.show(refusal_lines(out.voice, refusal))
            if out.as_json:
                out.json({"error": error_data(refusal)}, indent=None)
            reader.stop_the_paste()
        else:
            if reply:
                out.show(reply.blocks(out.voice))
                if QUERY_WORDS.get(fold(line.strip())) == "help":
                    out.show(calc_help_blocks(out.voice, library.rules))
                if out.as_json and reply.data:
                    out.json(reply.data, indent=None)
