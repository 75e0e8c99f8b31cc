"""The keywords that count in one line, which depend on the modules that are on."""

from collections.abc import Collection
from functools import cache

from admiral_ref.orders import vocabulary
from admiral_ref.orders.vocabulary import FIRST_WORDS, KEYWORD_WITH_FIGURE, YIELDING_ORDERS, forms_of
from admiral_ref.rules.machinery.commands import ModuleOrder, ModuleQuestion, ModuleStep
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.records import IdentityRecord, replace
from admiral_ref.rules.modules import MODULES


class Keywords(IdentityRecord):
    """The keywords that count in one line. Each table maps a form that may be typed to its keyword."""

    steps: dict[str, str]
    shot_words: dict[str, str]
    first: dict[str, str]
    yielding: dict[str, str]
    module_steps: dict[str, type[ModuleStep]]
    module_orders: dict[str, type[ModuleOrder | ModuleQuestion]]

    def is_step_word(self, key: str) -> bool:
        """Say whether a folded word begins a step or a part of an attack, and so ends a partial name."""
        return key in self.steps or key in self.shot_words or KEYWORD_WITH_FIGURE.fullmatch(key) is not None

    def without_yielding_order(self, word: str) -> "Keywords":
        return replace(self, yielding={form: each for form, each in self.yielding.items() if each != word})

    def only(self, forms: Collection[str]) -> "Keywords":
        """Return these keywords with only the given forms left in each table."""

        def kept(table: dict[str, str]) -> dict[str, str]:
            return {form: word for form, word in table.items() if form in forms}

        steps, shot_words, first, yielding = map(kept, (self.steps, self.shot_words, self.first, self.yielding))
        return replace(self, steps=steps, shot_words=shot_words, first=first, yielding=yielding)


@cache
def keywords_with(modules: tuple[Module, ...], *, every_order: bool = False) -> Keywords:
    """Return the keywords for these modules. `every_order` adds the orders that switch their own module on."""
    orders = [order for module in modules for order in module.orders]
    if every_order:
        orders += [order for module in MODULES.all for order in module.orders if issubclass(order, ModuleOrder)]
    return Keywords(
        steps=vocabulary.STEP_WORDS | vocabulary.step_forms_of(modules),
        shot_words=vocabulary.SHOT_WORDS,
        first=FIRST_WORDS,
        yielding=YIELDING_ORDERS | {form: word for form, word in forms_of(orders).items() if form not in FIRST_WORDS},
        module_steps={step.words[0]: step for module in modules for step in module.steps},
        module_orders={order.words[0]: order for order in orders},
    )


CORE_KEYWORDS = keywords_with(MODULES.always)
