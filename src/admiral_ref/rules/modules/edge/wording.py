"""This module's sentences, by language."""

WORDING = {
    "en": {
        "fact.left_table": "{unit} sails off the table, and is withdrawn.",
        "ask.left_table": "By our positions, {unit} sails off the table.",
    },
    "it": {
        "fact.left_table": "{unit} esce dal tavolo ed è ritirata.",
        "ask.left_table": "Secondo le nostre posizioni, {unit} esce dal tavolo.",
    },
}
