"""The questions that may hold up a line: when each is asked, how it is put, and what its answer does."""

# Importing a kind of question is what puts it to use.
from admiral_ref.desk.questions import offers, positions, shots
from admiral_ref.desk.questions.base import Answer, Asks, Description, Pending, Question, Submission, first_question
from admiral_ref.desk.questions.dice import DieQuestion

__all__ = [
    "Answer",
    "Asks",
    "Description",
    "DieQuestion",
    "Pending",
    "Question",
    "Submission",
    "first_question",
    "offers",
    "positions",
    "shots",
]
