"""Wording to be folded in."""

WORDING: dict[str, dict[str, str]] = {
    "en": {
        "fact.measurement_due": "{unit} may be {cm} cm from where we have her. Measure her: `place`, her name and point.",
        "fact.heading_corrected": "By the way that {unit} has come, her heading is {heading}°, not {before}°",
        "turn_too_soon.no_room": "{unit} must run {more} cm more before she turns, and has {left} cm left. Leave that turn out.",
        "law.rough": "A measured move is allowed the errors at both its ends. With no heading or turn, she is taken to have run straight. `place` with no heading corrects it from the way that she has come",
        "rule.measure_beyond": "A ship whose error passes {value} cm is measured at the end of her go",
    },
    "it": {
        "fact.measurement_due": "{unit} può essere a {cm} cm da dove ci risulta. Misurala: `piazza`, nome e punto.",
        "fact.heading_corrected": "Per la strada che ha fatto, {unit} ha rotta {heading}°, non {before}°",
        "turn_too_soon.no_room": "{unit} deve percorrere altri {more} cm prima di virare, e gliene restano {left}. Togli quella virata.",
        "law.rough": "A una mossa misurata si concedono gli errori dei due estremi. Senza rotta né virata, si intende che sia andata dritta. `piazza` senza rotta la corregge in base alla strada fatta",
        "rule.measure_beyond": "Una nave il cui errore supera {value} cm si misura a fine attivazione",
    },
}
