"""Wording to be folded in."""

WORDING: dict[str, dict[str, str]] = {
    "en": {
        "fact.measurement_due": "{unit} may be {cm} cm from where we have her. Measure her: `place`, her name and point.",
        "rule.measure_beyond": "A ship whose error passes {value} cm is measured at the end of her go",
    },
    "it": {
        "fact.measurement_due": "{unit} può essere a {cm} cm da dove ci risulta. Misurala: `posiziona`, nome e punto.",
        "rule.measure_beyond": "Una nave il cui errore supera {value} cm si misura a fine attivazione",
    },
}
