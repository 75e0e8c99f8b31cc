"""Reminders: `timer 3 Dusk` comes back after three time phases."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.machinery.commands import Arguments, ModuleOrder
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module, Slot, seen_by_all
from admiral_ref.rules.model.forms import COUNTDOWNS
from admiral_ref.rules.model.modifiers import Countdowns
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.modules.reminders.wording import WORDING

if TYPE_CHECKING:
    from admiral_ref.rules.facts.json_shapes import RemindersData

REMINDERS = Slot[Countdowns]("reminders", COUNTDOWNS, (), seen_by_all)


class OfReminder(Fact):
    text: str
    phases: int


class ReminderSet(OfReminder, key="reminder_set"): ...


class ReminderCounted(OfReminder, key="reminder_counted", detail=True): ...


class ReminderDue(OfReminder, key="reminder", tone="caution", detail=True): ...


class Remind(ModuleOrder):
    words = ("timer", "promemoria")
    phases: int
    text: str

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls(arguments.whole(1), arguments.rest())

    def arguments(self) -> tuple[int, str]:
        return self.phases, self.text

    def carry_out(self, draft: Draft) -> None:
        """Add the reminder to the game, to fall due after that many time phases."""
        draft.keep(REMINDERS, (*REMINDERS.of(draft.game), (self.text, self.phases)))
        draft.say(ReminderSet(text=self.text, phases=self.phases))


class Reminders(Module):
    name = "reminders"
    role = "always"
    slots = (REMINDERS,)
    orders = (Remind,)
    wording = WORDING

    def time_phase(self, draft: Draft) -> None:
        """Count each reminder down by one phase, and announce and drop those that fall due."""
        if counted := [(text, phases - 1) for text, phases in REMINDERS.of(draft.game)]:
            draft.say(*((ReminderCounted if left else ReminderDue)(text=text, phases=left) for text, left in counted))
            draft.keep(REMINDERS, tuple((text, left) for text, left in counted if left))

    def status_notes(self, game: Known) -> Iterable[Fact]:
        return [ReminderSet(text=text, phases=phases) for text, phases in REMINDERS.of(game)]

    def state_data(self, game: Known) -> "RemindersData":
        return {"reminders": [{"text": text, "phases": phases} for text, phases in REMINDERS.of(game)]}
