"""This module's sentences, by language."""

WORDING = {
    "en": {
        "usage.smoke": "smoke (it takes her attack)",
        "fact.smoke_made": "{unit} makes smoke, for {phases:#phase}",
        "fact.smoke_cleared": "{unit}'s smoke clears",
        "no_line_of_sight.smoke": "{blocker}'s smoke blocks the line of sight from {unit} to {target}. Move first.",
        "rule.smoke_radius": "Smoke has a radius of {value} cm",
        "rule.smoke_phases": "It clears after {value} time phases",
        "map.key.smoke": "~: smoke.",
    },
    "it": {
        "key.smoke_radius": "raggio_fumo",
        "key.smoke_phases": "fasi_fumo",
        "usage.smoke": "fumo (vale come il suo attacco)",
        "fact.smoke_made": "{unit} fa fumo, per {phases:#phase}",
        "fact.smoke_cleared": "Il fumo di {unit} si dirada",
        "no_line_of_sight.smoke": "Il fumo di {blocker} blocca la linea di vista da {unit} a {target}. Prima muovi.",
        "rule.smoke_radius": "Il fumo ha un raggio di {value} cm",
        "rule.smoke_phases": "Si dirada dopo {value} fasi cronometriche",
        "map.key.smoke": "~: fumo.",
    },
}
