"""The Italian for what users write besides keywords: our names for things, and the keys and values of their files.

An English word is always read first, and so is a name that the user has given to something of their own.
"""

from collections.abc import Collection
from functools import cache

from admiral_ref.orders.names import fold, words_of
from admiral_ref.rules.facts.language import NoSuchModule
from admiral_ref.rules.modules import MODULES

# Each has the form that we write, and after a bar any others that we read.
SIDES = {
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
# The article of each, to which a preposition is joined.
_ARTICLES = {
    **dict.fromkeys(("italia", "asse", "inghilterra"), "l'"),
    **dict.fromkeys(("regno unito", "giappone"), "il"),
    **dict.fromkeys(("germania", "francia", "norvegia", "gran bretagna"), "la"),
    **dict.fromkeys(("alleati", "stati uniti", "italiani", "inglesi", "americani"), "gli"),
    **dict.fromkeys(("britannici", "tedeschi", "francesi", "giapponesi", "norvegesi"), "i"),
}
_JOINED_TO = {"di": "de", "a": "a"}
_ENDINGS = {"il": "l", "la": "lla", "l'": "ll'", "gli": "gli", "i": "i"}
HOUSE_NAMES = {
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
KEYS = {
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
CHOICES = {
    "yes": "sì",
    "none": "nessuno|nessuna",
    "remove": "togli|rimuovi|elimina",
    "always": "sempre",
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
# Nobody remembers whether a key has one of these.
_LITTLE_WORDS = ("del", "dell", "della", "dei", "di", "l", "il", "la")


def written(word: str, *tables: dict[str, str]) -> str:
    """From the first table that has it. A user's own word stays as it is."""
    return next((table[word].partition("|")[0] for table in tables if word in table), word)


def with_article(side: str, preposition: str = "") -> str:
    """Give a side's Italian name its article, after any preposition: `all'Asse`. An unknown name has none."""
    article = _ARTICLES.get(fold(side), "")
    words = (
        [_JOINED_TO[preposition] + _ENDINGS[article]]
        if article and preposition in _JOINED_TO
        else [preposition, article]
    )
    before = " ".join(filter(None, words))
    return before + side if article == "l'" else f"{before} {side}".lstrip()


def english_for(text: str, among: Collection[str]) -> str | None:
    """The one of these English words that the text is Italian for, with its words in any order."""
    return next((word for word in _meanings().get(_sorted_words(text), ()) if word in among), None)


def modules_named(text: str) -> tuple[str, ...]:
    """One, in either language, or all."""
    if (name := fold(text)) in MODULES.optional:
        return (name,)
    if name == "all" or english_for(name, ["all"]):
        return MODULES.optional
    if english := english_for(name, MODULES.optional):
        return (english,)
    raise NoSuchModule(modules=MODULES.optional)


def own_words(words: Collection[str]) -> list[str]:
    """Without those that only repeat another in Italian."""
    return [word for word in words if len(words) == 1 or not english_for(word, words)]


def _sorted_words(text: str) -> tuple[str, ...]:
    return tuple(sorted(word for word in words_of(text.replace("_", " ")) if word not in _LITTLE_WORDS))


@cache
def _meanings() -> dict[tuple[str, ...], list[str]]:
    meanings: dict[tuple[str, ...], list[str]] = {}
    for table in (KEYS, CHOICES, HOUSE_NAMES, SIDES):
        for word, forms in table.items():
            for form in forms.split("|"):
                meanings.setdefault(_sorted_words(form), []).append(word)
    return meanings
