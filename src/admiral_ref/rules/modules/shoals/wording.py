"""This module's sentences, by language."""

WORDING = {
    "en": {
        "usage.shoal": "shoal [NAME] X Y RADIUS [timer N], or its corners: X Y, X Y, X Y ...",
        "help.shoals": "  shoal X Y RADIUS   large ships run aground on it",
        "fact.shoal_stops": "{area:a} stops category {category} and above",
        "list.shoal_stops": "Shoals: {ships}.",
        "fact.shoal_stops_all": "The shoal {area:a} stops every ship.",
        "rule.grounds_from": "A shoal blocks no sight. One with no figure of its own stops ships from category {value} up",
    },
    "it": {
        "key.shoals": "secche",
        "usage.shoal": "secca [NOME] X Y RAGGIO [durata N], o i suoi vertici: X Y, X Y, X Y ...",
        "help.shoals": "  secca X Y RAGGIO   le navi grandi vi si incagliano",
        "fact.shoal_stops": "{area:a} ferma la categoria {category} e oltre",
        "list.shoal_stops": "Secche: {ships}.",
        "fact.shoal_stops_all": "La secca {area:a} ferma ogni nave.",
        "rule.grounds_from": "Una secca non blocca la vista. Se non ha un valore proprio, ferma le navi dalla categoria {value} in su",
        "key.grounds_from": "incaglia_da",
    },
}
