"""This module's sentences, by language."""

WORDING = {
    "en": {
        "usage.shoal": "shoal [NAME] X Y RADIUS [timer N], or its corners: X Y, X Y, X Y ...",
        "help.shoals": "  shoal X Y RADIUS   large ships run aground on it",
        "rule.grounds_from": "A shoal is an island to the movement of category {value} and above. It blocks no sight",
    },
    "it": {
        "key.shoals": "secche",
        "usage.shoal": "secca [NOME] X Y RAGGIO [durata N], o i suoi vertici: X Y, X Y, X Y ...",
        "help.shoals": "  secca X Y RAGGIO   le navi grandi vi si incagliano",
        "rule.grounds_from": "Una secca è un'isola per il movimento della categoria {value} e oltre. Non blocca la vista",
    },
}
