"""Every keyword, with its short and Italian forms. All of them work in every language.

A new word must not change how an old line is read. So an optional module's steps are keywords only while it
is on, and a new order's word goes in `LATER_ORDERS`.
"""

import re
from collections.abc import Collection, Iterable
from functools import cache

from admiral_ref.rules.machinery.commands import Command, ModuleOrder, ModuleQuestion, ModuleStep
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.records import Singular, replace
from admiral_ref.rules.model.weapons import CORE_WEAPONS, Weapon
from admiral_ref.rules.modules import MODULES

_ACCENTED = {"velocita": "velocità", "probabilita": "probabilità", "visibilita": "visibilità", "perche": "perché"}


def _table(**forms: str) -> dict[str, str]:
    return {form: word.replace("_", "-") for word, others in forms.items() for form in others.split()}


def _in_italian(*tables: dict[str, str]) -> dict[str, str]:
    """Give each keyword its last form, with the accent that need not be typed."""
    return {word: _ACCENTED.get(form, form) for table in tables for form, word in table.items()}


def _forms(commands: Iterable[type[Command | Weapon]]) -> dict[str, str]:
    return {form: command.words[0] for command in commands for form in command.words}


def _step_forms(modules: tuple[Module, ...]) -> dict[str, str]:
    return {form: word for module in modules for form, word in (_forms(module.steps) | _forms(module.weapons)).items()}


STEPS = _table(
    speed="speed v velocita",
    move="move m avanza muovi",
    port="port p sx sinistra",
    starboard="starboard sb dx destra dritta",
    at="at posizione",
    **{kind.words[0]: " ".join(kind.words) for kind in CORE_WEAPONS},
    withdraw="withdraw ritira",
    aground="aground incaglio",
    done="done fatto",
    # Starboard in English and port in Italian: a keyword only so that it can be refused.
    s="s",
)
SHOT_WORDS = _table(
    range="range r distanza",
    beam="beam traverso",
    end_on="end-on endon end_on di-punta",
    clear="clear libera",
    mod="mod",
    roll="roll dado",
    crit="crit critico",
    damage="damage danno",
)
ORDERS = _table(
    scenario="scenario",
    deck="deck mazzo",
    initiative="initiative iniziativa",
    next="next prossima",
    steady="steady mantieni",
    time="time tempo",
    place="place piazza",
    tape="tape metro",
    set="set imposta",
    hit="hit colpo",
    note="note nota",
    force="force forza",
    end="end fine",
    undo="undo annulla",
    redo="redo ripeti",
    expect="expect verifica",
    side="side flotta",
    formation="formation formazione",
    table="table tavolo",
    add="add aggiungi",
    sequence="sequence sequenza",
    dice="dice dadi",
    fix="fix correggi",
    mark="mark segna",
    unmark="unmark togli",
    rules="rules regole",
    computer="computer",
) | _forms(order for module in MODULES.always for order in module.orders)
# A line that begins with one of these is that order only if it cannot be read as a unit's.
LATER_ORDERS = _table(
    measure="measure misura",
    void="void cancella",
    insert="insert inserisci",
    swap="swap scambia",
    played="played giocato",
    use="use usa",
)
# A partial name ends before one of these only if it would otherwise fit no ship.
LATER_SHOT_WORDS = _table(blocked="blocked coperta", raking="raking infilata")
QUESTIONS = _table(
    status="status stato",
    targets="targets bersagli",
    los="los vista",
    odds="odds probabilita",
    map="map mappa",
    log="log diario",
    why="why perche",
    help="help ? aiuto",
    suggest="suggest suggerisci",
)
FIRST_WORDS = ORDERS | QUESTIONS
# Words that follow a keyword.
VALUES = _table(
    loose="loose libera",
    strict="strict rigida",
    real="real veri",
    any="any qualsiasi",
    reload="reload ricarica",
    draw="draw pareggio patta",
    none="none null off nessuno",
    refusal="refusal rifiuto",
    afloat="afloat in-azione",
    withdrawn="withdrawn ritirata",
    hull="hull scafo",
    speed="speed velocita",
    max="max max_speed massima",
    coefficient="coefficient coefficiente",
    admiral="admiral ammiraglio",
    status="status stato",
    turn="turn turno",
    phase="phase fase",
    winner="winner vincitore",
    heading="heading rotta",
    sinking="sinking inabissamento",
    director="director direzione",
    rudder="rudder timone",
    fire="fire incendio",
    **{"class": "class classe"},
)
# These too, but each in one place only, where no name can stand.
PLACED_WORDS = _table(
    rough="rough approssimata",
    exact="exact esatta",
    last="last ultimo ultima",
    astern="astern in-fila",
    abreast="abreast di-fronte",
    without="without senza",
    **{"from": "from da dalla"},
)
_POINTS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw".split()  # noqa: SIM905
_WINDS = (
    "north nord",
    "northeast nordest",
    "east est",
    "southeast sudest",
    "south sud",
    "southwest sudovest",
    "west ovest",
    "northwest nordovest",
)
# A lone `o` is a degree sign, so the Italian for west is spelt out.
COMPASS = {
    form: 22.5 * number
    for number, point in enumerate(_POINTS)
    for form in (point, point.replace("w", "o"))
    if form != "o"
} | {form: 45.0 * number for number, forms in enumerate(_WINDS) for form in forms.split()}
_MODULE_ORDERS = _forms(order for module in MODULES.all for order in module.orders)
_MODULE_STEPS = _step_forms(MODULES.all)
# What we write in Italian: the last form of each keyword.
ITALIAN = _in_italian(STEPS, SHOT_WORDS, LATER_SHOT_WORDS, FIRST_WORDS, LATER_ORDERS, _MODULE_STEPS, _MODULE_ORDERS)
ITALIAN_VALUES = _in_italian(VALUES, PLACED_WORDS) | {"draw": "pareggio", "for": "per"}
ORDER_WORDS = ORDERS | LATER_ORDERS | _MODULE_ORDERS
ATTACK_STEPS = {name: kind.words[0] for name, kind in MODULES.weapons.items()}
WEAPON_OF_STEP = {step: weapon for weapon, step in ATTACK_STEPS.items()}
MODULE_ATTACKS = _forms(kind for module in MODULES.all for kind in module.weapons)
BEFORE_AN_ORDER = ("force", "fix", "expect", "insert", "played")
BEFORE_A_TARGET = ("at", "su", "contro")

# Only at a prompt.
YES, NO = ("y", "yes", "s", "si", "si'", "si’"), ("n", "no")
LEAVING = ("quit", "exit", "esci")
SAVING = ("save", "salva")

FROM_EDGE = re.compile(r"([nsewo])([+\-−–]?[.,]?\d.*)")
JOINED = re.compile(r"(v|m|p|sb|sx|dx|s|r|c|mod|crit|speed|move|range)([+\-−–]?[.,]?\d.*)")


class Keywords(Singular):
    """Those that count in one line, each form with its keyword."""

    steps: dict[str, str]
    shot_words: dict[str, str]
    first: dict[str, str]
    later: dict[str, str]
    module_steps: dict[str, type[ModuleStep]]
    module_orders: dict[str, type[ModuleOrder | ModuleQuestion]]

    def is_step_word(self, key: str) -> bool:
        """A partial name ends before one of these."""
        return key in self.steps or key in self.shot_words or JOINED.fullmatch(key) is not None

    def without_later(self, word: str) -> "Keywords":
        return replace(self, later={form: each for form, each in self.later.items() if each != word})

    def only(self, forms: Collection[str]) -> "Keywords":
        def kept(table: dict[str, str]) -> dict[str, str]:
            return {form: word for form, word in table.items() if form in forms}

        return replace(
            self,
            steps=kept(self.steps),
            shot_words=kept(self.shot_words),
            first=kept(self.first),
            later=kept(self.later),
        )


@cache
def keywords_with(modules: tuple[Module, ...], *, every_order: bool = False) -> Keywords:
    """With `every_order`, also the orders that switch their own module on."""
    orders = [order for module in modules for order in module.orders]
    if every_order:
        orders += [order for module in MODULES.all for order in module.orders if issubclass(order, ModuleOrder)]
    return Keywords(
        steps=STEPS | _step_forms(modules),
        shot_words=SHOT_WORDS,
        first=FIRST_WORDS,
        later=LATER_ORDERS | {form: word for form, word in _forms(orders).items() if form not in FIRST_WORDS},
        module_steps={step.words[0]: step for module in modules for step in module.steps},
        module_orders={order.words[0]: order for order in orders},
    )


CORE_KEYWORDS = keywords_with(MODULES.always)
