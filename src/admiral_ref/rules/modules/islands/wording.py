"""This module's sentences, by language."""

WORDING = {
    "en": {
        "usage.island": "island [NAME] X Y RADIUS, or island [NAME] X Y, X Y, X Y ...",
        "area.land": "island",
        "fact.island_outlined": "Island {island} lies around ({x} {y}), with {corners} corners.",
        "fact.island_added": "Island {island} lies at ({x} {y}), with a radius of {radius} cm.",
        "no_line_of_sight.island": "The island {blocker} blocks the line of sight from {unit} to {target}. Move first, or add `clear` if the table says otherwise.",
    },
    "it": {
        "usage.island": "isola [NOME] X Y RAGGIO, oppure isola [NOME] X Y, X Y, X Y ...",
        "area.land": "isola",
        "fact.island_outlined": "L'isola {island} è attorno a ({x} {y}), con {corners} vertici.",
        "fact.island_added": "L'isola {island} è in ({x} {y}), con raggio di {radius} cm.",
        "no_line_of_sight.island": "L'isola {blocker} blocca la linea di vista da {unit} a {target}. Prima muovi, o aggiungi `libera` se il tavolo dice altro.",
        "key.island": "isola",
        "key.islands": "isole",
    },
}
