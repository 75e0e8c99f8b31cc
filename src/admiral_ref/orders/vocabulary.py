"""Every word that a user may write, in English and Italian: in orders, and in files. A module declares its own.

All of them work in every language. A new word must not change how an old line is read. So an optional module's steps
are keywords only while it is on, and a new order's word goes in `YIELDING_ORDERS`.
"""

import re
from collections.abc import Iterable

from admiral_ref.rules.machinery.commands import Command
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.weapons import CORE_WEAPONS, Weapon
from admiral_ref.rules.modules import MODULES

_ACCENTED = {"velocita": "velocità", "probabilita": "probabilità", "visibilita": "visibilità", "perche": "perché"}


def _keywords_by_form(**forms: str) -> dict[str, str]:
    """Map each form to its keyword, given each keyword's forms with spaces between them."""
    return {form: word for word, others in forms.items() for form in others.split()}


def _italian_by_keyword(*tables: dict[str, str]) -> dict[str, str]:
    """Map each keyword to its last form, which is the Italian, with the accent that need not be typed."""
    return {word: _ACCENTED.get(form, form) for table in tables for form, word in table.items()}


def forms_of(commands: Iterable[type[Command | Weapon]]) -> dict[str, str]:
    """Map each word for these commands or weapons to its keyword."""
    return {form: command.words[0] for command in commands for form in command.words}


def step_forms_of(modules: tuple[Module, ...]) -> dict[str, str]:
    """Map each word for these modules' steps and weapons to its keyword."""
    return forms_of(each for module in modules for each in module.steps + module.weapons)


STEP_WORDS = _keywords_by_form(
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
SHOT_WORDS = _keywords_by_form(
    range="range r distanza",
    beam="beam traverso",
    **{"end-on": "end-on endon end_on di-punta"},
    clear="clear libera",
    mod="mod",
    roll="roll dado",
    crit="crit critico",
    damage="damage danno",
)
CORE_ORDER_WORDS = _keywords_by_form(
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
) | forms_of(order for module in MODULES.always for order in module.orders)
# These yield to a ship's name: a line that begins with one is that order only if it cannot be read as a unit's.
YIELDING_ORDERS = _keywords_by_form(
    measure="measure misura",
    void="void cancella",
    insert="insert inserisci",
    swap="swap scambia",
    played="played giocato",
    use="use usa",
    remove="remove rimuovi",
    initiative="init iniz",
)
# A partial name ends before one of these only if it would otherwise fit no ship.
YIELDING_SHOT_WORDS = _keywords_by_form(
    blocked="blocked coperta", raking="raking infilata", bow="bow prua", stern="stern poppa", then="then poi"
)
THEN, FOR, HAS = ("then", "poi"), ("for", "per"), ("has", "ha")
CARD = ("card", "scheda")  # in `set Zara card hull 50`
QUERY_WORDS = _keywords_by_form(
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
FIRST_WORDS = CORE_ORDER_WORDS | QUERY_WORDS
# Words that follow a keyword.
VALUE_WORDS = _keywords_by_form(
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
# Words that follow a keyword in one place only, where no name can stand.
PLACED_WORDS = _keywords_by_form(
    rough="rough approssimata",
    exact="exact esatta",
    last="last ultimo ultima",
    astern="astern in-fila",
    abreast="abreast di-fronte",
    without="without senza",
    **{"from": "from da dalla"},
)
_POINTS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw".split()  # noqa: SIM905
_WINDS = "north northeast east southeast south southwest west northwest".split()  # noqa: SIM905
_ITALIAN_WINDS = "nord nordest est sudest sud sudovest ovest nordovest".split()  # noqa: SIM905
# A lone `o` is a degree sign, so the Italian for west is spelt out.
COMPASS_HEADINGS = {
    form: 22.5 * number
    for number, point in enumerate(_POINTS)
    for form in (point, point.replace("w", "o"))
    if form != "o"
} | {form: 45.0 * number for winds in (_WINDS, _ITALIAN_WINDS) for number, form in enumerate(winds)}
_MODULE_ORDERS = forms_of(order for module in MODULES.all for order in module.orders)
_MODULE_STEPS = step_forms_of(MODULES.all)
# What we write in Italian: the last form of each keyword.
ITALIAN_KEYWORDS = _italian_by_keyword(
    STEP_WORDS, SHOT_WORDS, YIELDING_SHOT_WORDS, YIELDING_ORDERS, FIRST_WORDS, _MODULE_STEPS, _MODULE_ORDERS
)
ITALIAN_VALUE_WORDS = _italian_by_keyword(VALUE_WORDS, PLACED_WORDS) | {
    "draw": "pareggio",
    "for": "per",
    "across": "attraverso",
}
ALL_ORDER_WORDS = CORE_ORDER_WORDS | YIELDING_ORDERS | _MODULE_ORDERS
ATTACK_STEPS = {name: kind.words[0] for name, kind in MODULES.weapons.items()}
WEAPON_OF_STEP = {step: weapon for weapon, step in ATTACK_STEPS.items()}
MODULE_ATTACKS = forms_of(kind for module in MODULES.all for kind in module.weapons)
BEFORE_AN_ORDER = ("force", "fix", "expect", "insert", "played")
BEFORE_A_TARGET = ("at", "su", "contro")

# Only at a prompt.
YES_WORDS, NO_WORDS = ("y", "yes", "s", "si", "si'", "si’"), ("n", "no")
END_ON_ANSWERS = dict.fromkeys(("e", "end", "end-on", "p", "punta", "di-punta"), True)
END_ON_ANSWERS |= dict.fromkeys(("b", "beam", "side", "t", "traverso"), False)
CLEAR_ANSWERS = dict.fromkeys((*YES_WORDS, "c", "clear", "l", "libera"), True)
CLEAR_ANSWERS |= dict.fromkeys((*NO_WORDS, "b", "blocked", "coperta"), False)
QUARTER_ANSWERS = _keywords_by_form(bow="b bow ahead pr prua", stern="s stern astern po poppa")
QUIT_WORDS = ("quit", "exit", "esci")
SAVE_WORDS = ("save", "salva")
LINKS_WORDS = ("links", "collegamenti")

EDGE_WITH_FIGURE = re.compile(r"([nsewo])([+\-−–]?[.,]?\d.*)")
COUNTED_TURNS = re.compile(r"([2-9])(p|sb|sx|dx)")  # `3sb` is `sb sb sb`
KEYWORD_WITH_FIGURE = re.compile(r"(v|m|p|sb|sx|dx|s|r|c|mod|crit|speed|move|range)([+\-−–]?[.,]?\d.*)")
END_ON_APART = (("end", "on"), ("di", "punta"))
# Only after a target. Anywhere else it is the east, or the start of a name.
END_ON_SHORT = "e"
WHOLE_LOG = ("all", "tutto")
UNITS_OF_MEASURE = ("cm", "°", "º", "deg", "kn", "kt", "knots", "nodi")
# What `expect` may ask of a game, beside its turn and phase.
MODULE_GAME_FIELDS = _keywords_by_form(score="score punti", areas="areas aree", visibility="visibility visibilita")
# Only in `calc`.
CALC_FORGET = ("forget", "dimentica")
CALC_CARD_WORDS = _keywords_by_form(
    coefficient="coefficient coef coefficiente",
    armour="armour armor corazza",
    category="category cat categoria",
    torpedo="tubes tubi",
)

# The words of files

YES_IN_FILES = frozenset(["yes", "y", "true", "on", "1", "x", "si", "s", "vero"])
NO_IN_FILES = frozenset(["no", "n", "false", "off", "0", "falso"])
OTHER_SPELLINGS = _keywords_by_form(
    armour="armor", centre="center", briefing="description", ships="cards", rules="ruleset"
)
SPAN_TO, OR_MORE, UP_TO, OR_LESS = "to|a", "or more|o piu", "up to|fino a", "or less|o meno"
CARD_HEADINGS = {"ship": "name", "nave": "name", "armor": "armour"}
SHOT_HEADINGS = _keywords_by_form(
    attacker="attaccante",
    target="bersaglio",
    range="distanza",
    roll="dado tiro",
    crit="critico dado_critico",
    speed="velocita velocita_attaccante attacker_speed",
    target_speed="velocita_bersaglio velocita_del_bersaglio vel_bersaglio targetspeed",
    end_on="di_punta endon",
    weapon="arma",
    mod="modificatore modifier",
    further_dice="further_dice altri_dadi",
    attacker_hull="scafo_attaccante",
    target_hull="scafo_bersaglio",
    attacker_has="attaccante_ha",
    target_has="bersaglio_ha",
    raking="infilata",
    should_be="danno_atteso",
)
RUNNING_HEADINGS = _keywords_by_form(turn="turn turno", time_dice="time_dice dadi_tempo")
# Headings that we pass through, by the column that they hint at. `hull` and `has` may be either ship's.
NEAR_SHOT_HEADINGS = _keywords_by_form(
    hull="hull hulls hp scafo",
    has="has mark marks marker markers criticals segnalini critici",
    should_be="expect expected expected_damage should atteso",
    raking="rake raked",
)

# The Italian for our names, keys and values. Each has the form that we write, and after a bar any others that we read.
ITALIAN_SIDES = {
    "Italy": "Italia|italiani",
    "Britain": "Regno Unito|inglesi|britannici|gran bretagna|inghilterra",
    "Germany": "Germania|tedeschi",
    "Allies": "Alleati",
    "France": "Francia|francesi",
    "United States": "Stati Uniti|americani",
    "Japan": "Giappone|giapponesi",
    "Norway": "Norvegia|norvegesi",
    "Axis": "Asse",
}
ITALIAN_HOUSE_NAMES = {
    "short": "corta|corto",
    "medium": "media|medio",
    "long": "lunga|lungo",
    "short range": "corta distanza",
    "long range": "lunga distanza",
    "target stopped": "bersaglio fermo",
    "slow target": "bersaglio lento",
    "fast target": "bersaglio veloce",
    "very fast target": "bersaglio molto veloce",
    "own speed": "velocità propria",
    "end-on": "di punta",
    "small target": "bersaglio piccolo",
    "crippled": "nave malridotta|malridotta",
    "director": "direzione di tiro|direzione",
    "rudder": "timone",
    "fire": "incendio",
    "turret": "torre|torretta",
    "boilers": "caldaie",
    "magazine": "santabarbara|santa barbara",
    "reload": "ricarica",
    "sinking": "inabissamento",
}
ITALIAN_KEYS = {
    # Any file, and what its parts are called in a message
    "ruleset": "regolamento",
    "cards": "schede",
    "side": "flotta",
    "unit": "unità",
    "name": "nome",
    "source": "fonte",
    "rules": "regole|regolamento",
    "ships": "navi|schede",
    # Cards
    "navy": "marina",
    "classes": "classi",
    "class": "classe",
    "type": "tipo",
    "notes": "note",
    "card": "scheda",
    "category": "categoria",
    "length": "lunghezza",
    "beam": "larghezza",
    "speed": "velocità",
    "hull": "scafo",
    "armour": "corazza",
    "coefficient": "coefficiente|coefficiente di danno",
    "die": "dado|calibro",
    "torpedo": "siluri|siluro",
    "bands": "fasce",
    "points": "punti",
    # The columns of a sheet of shots
    "attacker": "attaccante",
    "target": "bersaglio",
    "crit": "critico",
    "end_on": "di_punta",
    # Scenarios
    "briefing": "descrizione|situazione",
    "departures": "scostamenti|licenze",
    "table": "tavolo",
    "outline": "contorno",
    "centre": "centro",
    "radius": "raggio",
    "sides": "flotte|schieramenti|parti",
    "units": "unità|navi",
    "at": "posizione",
    "heading": "rotta",
    "admiral": "ammiraglio|valore ammiraglio",
    "formation": "formazione",
    "max": "massima|velocita massima",
    "modules": "moduli|regole opzionali",
    # A ruleset's tables
    "damage_steps": "soglie_danno|soglie di danno",
    "light_hits": "colpi_lievi",
    "heavy_hits": "colpi_gravi",
    "hull_percent": "percentuale_scafo",
    "replace": "sostituisci",
    "value": "valore",
    "mark": "origine",
    "modifiers": "modificatori",
    "when": "quando",
    "weapon": "arma",
    "criticals": "critici|danni critici",
    "critical_from": "critico_da",
    "sinking": "inabissamento",
    "damage_table": "tabella_danni|tabella dei danni",
    "light": "lieve",
    "heavy": "grave",
    "roll": "tiro|dado|tira",
    "timer": "durata|contatore",
    "hull_per_turn": "scafo_per_turno",
    "lose_coefficient": "perde_coefficiente",
    "lose_speed": "perde_velocita",
    "lose_hull": "perde_scafo",
    "repeat_damage": "ripete_danno",
    "no_turns": "non_vira",
    "no_guns": "non_spara",
    "wreck": "relitto",
    "max_speed": "velocita_massima",
    "no_torpedoes": "non_silura|niente siluri",
    "lose_admiral": "perde_ammiraglio",
    "note": "nota",
    "ends": "finisce",
    "stacks": "si_cumula|cumulativo",
    "temporary": "temporaneo|temporanea",
    # Formulas
    "house": "casa|valori della casa",
    "card_values": "valori_scheda",
    "tables": "tabelle",
    "examples": "esempi",
    "shot": "colpo",
    "severity": "gravita",
    "damage": "danno",
    "initiative_modifier": "modificatore_iniziativa",
    "guns": "cannoni|artiglieria",
    "torpedoes": "siluri",
    "may_fire": "puo_sparare",
    "hits": "colpisce",
    "heavy_damage": "danno_grave",
    "light_damage": "danno_lieve",
    "critical": "critico",
    "salvos": "salve",
    # Conditions
    "band": "fascia",
    "arc": "arco",
    "range": "distanza",
    "attacker_speed": "velocita_attaccante|velocita propria",
    "attacker_category": "categoria_attaccante|categoria propria",
    "attacker_hull_percent": "percentuale_scafo_attaccante|scafo attaccante|scafo proprio",
    "attacker_has": "attaccante_ha",
    "attacker_lacks": "attaccante_non_ha",
    "target_speed": "velocita_bersaglio",
    "target_category": "categoria_bersaglio",
    "target_hull_percent": "percentuale_scafo_bersaglio|scafo bersaglio",
    "target_armour": "corazza_bersaglio",
    "target_has": "bersaglio_ha",
    "target_lacks": "bersaglio_non_ha",
    "target_arc": "arco_bersaglio",
    "same_target": "stesso_bersaglio",
    "shots_at_target": "tiri_sul_bersaglio",
    "attacker_turned": "attaccante_ha_virato",
    "target_turned": "bersaglio_ha_virato",
    # Settings
    "smallest_table": "tavolo_minimo",
    "largest_table": "tavolo_massimo",
    "tolerance": "tolleranza",
    "start_speed": "velocita_iniziale",
    "start_rounding": "arrotondamento_iniziale",
    "admiral_die": "dado_ammiraglio",
    "admiral_share": "quota_ammiraglio",
    "admiral_value": "valore_ammiraglio",
    "initiative_die": "dado_iniziativa",
    "initiative_adds_admiral": "iniziativa_somma_ammiraglio",
    "reroll_adds_admiral": "spareggio_somma_ammiraglio",
    "time_order": "ordine_cronometrica",
    "cm_per_knot": "cm_per_nodo",
    "full_move": "mossa_intera",
    "speed_change": "variazione_velocita",
    "speed_first": "prima_la_velocita",
    "astern_speed": "velocita_retromarcia",
    "astern_rounding": "arrotondamento_retromarcia",
    "max_turn": "virata_massima",
    "turn_run": "tratto_per_virare",
    "turn_again": "vira_ancora",
    "carry_run": "riporta_tratto",
    "aground_speed_share": "incaglio_quota_velocita",
    "aground_hull_share": "incaglio_quota_scafo",
    "edge_withdraws": "ritirata_al_bordo",
    "slack_cm": "margine_cm",
    "slack_degrees": "margine_gradi",
    "short_move": "mossa_corta",
    "close_call": "al_limite",
    "measure_beyond": "misura_oltre",
    "friends_block": "amiche_bloccano",
    "wrecks_block": "relitti_bloccano",
    "covering_hull_blocks": "scafo_sovrapposto_blocca",
    "side_arc": "arco_laterale",
    "total": "totale",
    "severity_from": "gravita_da",
    "miss_at": "manca_con",
    "heavy_share": "quota_grave",
    "light_share": "quota_lieve",
    "bounce_damage": "danno_di_rimbalzo",
    "torpedo_range": "portata_siluri",
    "torpedo_is_the_attack": "siluri_unico_attacco",
    "torpedo_needs_sight": "siluri_a_vista",
    "torpedo_die": "dado_siluri",
    "torpedo_miss_at": "siluri_mancano_con",
    "torpedo_least_damage": "danno_minimo_siluri",
    "torpedo_knots": "nodi_siluri",
    "torpedo_slows": "siluri_rallentano",
    "torpedo_reload": "ricarica_siluri",
    "critical_dice": "dadi_critico|dado critico",
} | {key.removeprefix("key."): forms for key, forms in MODULES.wording("it").items() if key.startswith("key.")}
ITALIAN_CHOICES = {
    "yes": "sì",
    "none": "nessuno|nessuna",
    "remove": "togli|rimuovi|elimina",
    "always": "sempre",
    "required": "obbligatorio|richiesto",
    "down": "per difetto|difetto",
    "nearest": "al più vicino|più vicino",
    "up": "per eccesso|eccesso",
    "highest": "il più alto|più alto",
    "sum": "somma|la somma",
    "wrecks": "relitti",
    "fires": "incendi",
    "timers": "contatori",
    "add": "somma",
    "multiply": "moltiplica",
    "multiply_modified": "moltiplica_modificato",
    "modified": "modificato",
    "maximum": "massima|velocità massima",
    "both": "entrambe",
    "guns": "cannoni|artiglieria",
    "any": "qualsiasi",
    "all": "tutte|tutti|tutto",
    "north": "nord",
    "south": "sud",
    "east": "est",
    "west": "ovest",
    "beam": "traverso|al traverso",
}
# The names and functions of a formula that are no key of a file, or that are spelt otherwise there.
ITALIAN_FORMULA_WORDS = {
    "card_hull": "scafo_scheda",
    "card_speed": "velocita_scheda",
    "card_coefficient": "coefficiente_scheda",
    "speed": "velocita",
    "ahead": "a_prua",
    "astern": "a_poppa",
    "faces": "facce",
    "turn": "turno",
    "fastest": "piu_veloce",
    "ships_lost": "navi_perse",
    "up": "eccesso",
    "down": "difetto",
    "nearest": "arrotonda",
    "min": "min|minimo",
    "max": "max|massimo",
    "abs": "ass|assoluto",
    "if": "se",
    "has": "ha",
    "and": "e",
    "or": "o",
    "not": "non",
}
