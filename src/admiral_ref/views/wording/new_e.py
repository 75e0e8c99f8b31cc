"""Wording to be folded in."""

WORDING: dict[str, dict[str, str]] = {
    "en": {
        "compass.edges": "w e s n",
        "status.position": "Position and heading: {at}",
        "compass.points": "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw",
        "heading.by_compass": "heading {heading}",
        "fact.heading_guessed.by_compass": "That is {off_course}° off her course, so she has turned: most likely to {heading}",
        "column.speed": "speed",
        "brief.bounced": "a {die} can never reach armour {armour}, so the hit bounces: {damage} hull",
        "brief.below_armour": "{tested} is below armour {armour}",
        "brief.damage.share": "it does {damage} of the {total}",
        "brief.damage.by_table": "your table gives {damage}",
        "brief.damage.by_formula": "your formula gives {damage}",
        "brief.damage.least": "such a hit does at least {damage}",
        "brief.damage.nothing": "a total below 1 does no harm",
        "map.part": "Showing ({west} {south}) to ({east} {north}), of a table of {width} x {depth}.",
        "map.unnamed": "Also: {areas}.",
        "menu.resume": "Resume",
        "menu.first": "Beginners",
        "menu.battles": "Battles",
        "menu.missions": "Missions",
        "menu.own": "Your own",
        "menu.sides": "{side:s} {ships} v {other:s} {others}",
        "menu.short": "short",
        "menu.medium": "medium",
        "menu.long": "long",
        "menu.one_sided": "one-sided",
        "play.new": "Set up a new battle, or type the name of a scenario file",
        "play.ways": (
            " 1  models run on the tape, any ship in any order: the easiest way to begin\n"
            " 2  models run on the tape, in strict sequence: you type only ranges and dice\n"
            " 3  models, with measured positions: we check range, arc and line of sight\n"
            " 4  no models: we move the ships, exactly as you order"
        ),
        "play.measuring": (
            "Move a model, and type her turns: `za v30 p p m f aj 7` is 30 knots, two turns\n"
            "to port, on to the end of her move, and a shot at Ajax. When we ask where she\n"
            "is, measure to her tower from the nearer edges, as in `e40 n25`."
        ),
    },
    "it": {
        "compass.edges": "o e s n",
        "status.position": "Posizione e rotta: {at}",
        "compass.points": "n nne ne ene e ese se sse s sso so oso ovest ono no nno",
        "heading.by_compass": "rotta {heading}",
        "fact.heading_guessed.by_compass": "È {off_course}° fuori rotta, quindi ha virato: con ogni probabilità per {heading}",
        "column.speed": "nodi",
        "brief.bounced": "un {die} non può raggiungere la corazza {armour} e rimbalza: {damage} di scafo",
        "brief.below_armour": "{tested} è sotto la corazza {armour}",
        "brief.damage.share": "infligge {damage} su {total}",
        "brief.damage.by_table": "la tua tabella dà {damage}",
        "brief.damage.by_formula": "la tua formula dà {damage}",
        "brief.damage.least": "un colpo così infligge almeno {damage}",
        "brief.damage.nothing": "un totale sotto 1 non fa danno",
        "map.part": "Da ({west} {south}) a ({east} {north}), su un tavolo di {width} x {depth}.",
        "map.unnamed": "Inoltre: {areas}.",
        "menu.resume": "Riprendi",
        "menu.first": "Esordio",
        "menu.battles": "Battaglie",
        "menu.missions": "Missioni",
        "menu.own": "La tua",
        "menu.sides": "{side:s} {ships} - {other:s} {others}",
        "menu.short": "breve",
        "menu.medium": "media",
        "menu.long": "lunga",
        "menu.one_sided": "impari",
        "play.new": "Schiera una nuova battaglia, o scrivi il nome di un file",
        "play.ways": (
            " 1  modelli col metro, navi in qualsiasi ordine: il modo più facile di iniziare\n"
            " 2  modelli col metro, in sequenza rigida: scrivi solo distanze e dadi\n"
            " 3  modelli, con posizioni misurate: controlliamo distanza, arco e vista\n"
            " 4  senza modelli: muoviamo noi le navi, esattamente come ordini"
        ),
        "play.measuring": (
            "Muovi il modello e scrivi le virate: `za v30 sx sx m f aj 7` è 30 nodi, due\n"
            "virate a sinistra, avanti fino in fondo e un tiro su Ajax. Quando chiediamo\n"
            "dov'è, misura fino al torrione dai bordi più vicini, come in `e40 n25`."
        ),
    },
}
