"""This module's sentences, by language."""

WORDING = {
    "en": {
        "fact.last_turn": "The last turn is turn {turn}.",
        "fact.score": "{side} keeps {kept} of {total} hull: {percent}%",
        "law.score": "After the last turn, the side with the larger share of its hull wins",
        "rule.withdrawn_share": "A withdrawn unit scores {value} of the hull that she had left",
    },
    "it": {
        "key.withdrawn_share": "quota_ritirata",
        "fact.last_turn": "L'ultimo turno è il turno {turn}.",
        "fact.score": "{side:s}, scafo conservato: {kept} su {total}, cioè {percent}%",
        "law.score": "Dopo l'ultimo turno vince chi conserva la quota di scafo maggiore",
        "rule.withdrawn_share": "Un'unità ritirata conta per {value} dello scafo che le restava",
        "key.turns": "turni",
    },
}
