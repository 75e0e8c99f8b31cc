"""The keywords that count in one line, which depend on the modules that are on."""

from collections.abc import Collection
from functools import cache

from admiral_ref.orders.vocabulary import (
    FIRST_WORDS,
    JOINED,
    SHOT_WORDS,
    STEPS,
    YIELDING_ORDERS,
    forms_of,
    step_forms_of,
)
from admiral_ref.rules.machinery.commands import ModuleOrder, ModuleQuestion, ModuleStep
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.records import Singular, replace
from admiral_ref.rules.modules import MODULES


class Keywords(Singular):
    """Those that count in one line, each form with its keyword."""

    steps: dict[str, str]
    shot_words: dict[str, str]
    first: dict[str, str]
    yielding: dict[str, str]
    module_steps: dict[str, type[ModuleStep]]
    module_orders: dict[str, type[ModuleOrder | ModuleQuestion]]

    def is_step_word(self, key: str) -> bool:
        """A partial name ends before one of these."""
        return key in self.steps or key in self.shot_words or JOINED.fullmatch(key) is not None

    def without_order(self, word: str) -> "Keywords":
        return replace(self, yielding={form: each for form, each in self.yielding.items() if each != word})

    def only(self, forms: Collection[str]) -> "Keywords":
        def kept(table: dict[str, str]) -> dict[str, str]:
            return {form: word for form, word in table.items() if form in forms}

        return replace(
            self,
            steps=kept(self.steps),
            shot_words=kept(self.shot_words),
            first=kept(self.first),
            yielding=kept(self.yielding),
        )


@cache
def keywords_with(modules: tuple[Module, ...], *, every_order: bool = False) -> Keywords:
    """With `every_order`, also the orders that switch their own module on."""
    orders = [order for module in modules for order in module.orders]
    if every_order:
        orders += [order for module in MODULES.all for order in module.orders if issubclass(order, ModuleOrder)]
    return Keywords(
        steps=STEPS | step_forms_of(modules),
        shot_words=SHOT_WORDS,
        first=FIRST_WORDS,
        yielding=YIELDING_ORDERS | {form: word for form, word in forms_of(orders).items() if form not in FIRST_WORDS},
        module_steps={step.words[0]: step for module in modules for step in module.steps},
        module_orders={order.words[0]: order for order in orders},
    )


CORE_KEYWORDS = keywords_with(MODULES.always)
