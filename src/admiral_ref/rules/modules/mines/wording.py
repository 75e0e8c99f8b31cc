"""This module's sentences, by language."""

WORDING = {
    "en": {
        "plan.step.lay": "lay mines",
        "usage.minefield": "minefield [NAME] X Y RADIUS [timer N], or its corners: X Y, X Y, X Y ...",
        "usage.lay": "lay, in place of her attack",
        "help.mines": "  minefield X Y RADIUS    lay   mines astern of her, in place of her attack",
        "fact.mines_laid": "{unit} lays {area:a}: radius {radius} cm, centred {astern} cm astern of her tower",
        "fact.mines_left": "Minefields to lay: {left}",
        "fact.field_strength": "{area:a} has strength {strength}",
        "list.field_strength": "Minefields: {ships}.",
        "not_able.no_mines": "{unit} has no mines to lay. If the table says otherwise, write `set {unit} mines N`.",
        "rule.lay_radius": "Laying takes her attack and one of her card's mines, and makes a field of radius {value} cm",
        "rule.lay_astern": "Its centre is {value} cm astern of her stern",
    },
    "it": {
        "plan.step.lay": "posa mine",
        "key.lay_radius": "raggio_posa",
        "key.lay_astern": "posa_a_poppa",
        "usage.minefield": "campo-minato [NOME] X Y RAGGIO [durata N], o i suoi vertici: X Y, X Y, X Y ...",
        "usage.lay": "posa, al posto del suo attacco",
        "help.mines": "  campo-minato X Y RAGGIO    posa   mine a poppa, al posto dell'attacco",
        "fact.mines_laid": "{unit} posa {area:a}: raggio {radius} cm, col centro {astern} cm a poppa della torre di comando",
        "fact.mines_left": "Campi minati da posare: {left}",
        "fact.field_strength": "{area:a} ha forza {strength}",
        "list.field_strength": "Campi minati: {ships}.",
        "not_able.no_mines": "{unit} non ha mine da posare. Se il tavolo dice altro, scrivi `imposta {unit} mine N`.",
        "rule.lay_radius": "La posa prende il posto dell'attacco e una delle mine della scheda, e crea un campo di raggio {value} cm",
        "rule.lay_astern": "Il suo centro è {value} cm dietro la poppa",
    },
}
