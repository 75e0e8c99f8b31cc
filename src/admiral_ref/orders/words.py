"""Every keyword, with its short and Italian forms. All of them work in every language."""

import re


def _table(**forms: str) -> dict[str, str]:
    return {form: word.replace("_", "-") for word, others in forms.items() for form in others.split()}


STEPS = _table(
    speed="speed v velocita",
    move="move m avanza muovi",
    port="port p sx sinistra",
    starboard="starboard sb dx destra dritta",
    at="at posizione",
    fire="fire f spara fuoco",
    torpedo="torpedo t siluri siluro",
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
    timer="timer promemoria",
    note="note nota",
    force="force forza",
    end="end fine",
    undo="undo annulla",
    redo="redo ripeti",
    expect="expect verifica",
    side="side flotta",
    formation="formation formazione",
    island="island isola",
    table="table tavolo",
    add="add aggiungi",
    sequence="sequence sequenza",
    dice="dice dadi",
    fix="fix correggi",
    mark="mark segna",
    unmark="unmark togli",
    rules="rules regole",
    computer="computer",
)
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
# What we write in Italian: the last form of each keyword.
ITALIAN = {word: form for table in (STEPS, SHOT_WORDS, FIRST_WORDS) for form, word in table.items()}
# The sides of the bundled scenarios.
SIDES = _table(italy="italia italiani", germany="germania tedeschi", britain="inglesi britannici", allies="alleati")
BEFORE_A_TARGET = ("at", "su", "contro")

# Only at a prompt.
LEAVING = ("quit", "exit", "esci")
SAVING = ("save", "salva")

JOINED = re.compile(r"(v|m|p|sb|sx|dx|s|r|c|mod|crit|speed|move|range)([+\-−–]?[.,]?\d.*)")


def is_step_word(key: str) -> bool:
    """A partial name ends before one of these."""
    return key in STEPS or key in SHOT_WORDS or JOINED.fullmatch(key) is not None
