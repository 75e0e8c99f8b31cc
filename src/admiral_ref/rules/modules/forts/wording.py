"""This module's sentences, by language."""

WORDING = {
    "en": {
        "help.forts": "  A fort only attacks. It fires all round, and cannot be torpedoed",
        "fact.spared": "That does nothing to {unit}, which is fixed",
        "fact.destroyed": "{unit} is destroyed",
        "fact.is_fixed": "Fixed: never moves, and fires all round",
        "not_able.fixed": "{unit} is fixed, and can only attack. If it stands in the wrong spot, use `place`.",
        "not_able.ashore": "{target} is fixed, so torpedoes cannot be aimed at it. {unit} may use her guns.",
        "law.fort": "A fixed unit never moves. Every bearing is in its side arcs, and the island under it hides nothing from it or it from others",
        "law.fort_target": "No modifier for speed counts against a fixed unit, and torpedoes cannot be aimed at it",
        "law.fort_damage": "Rudder and boilers do nothing to a fixed unit, and at hull 0 it leaves no wreck",
        "term.destroyed": "destroyed",
        "report.fate.destroyed": "destroyed in turn {turn}",
        "term.card_fixed": "fixed",
    },
    "it": {
        "key.forts": "forti",
        "help.forts": "  Un forte può solo attaccare. Spara tutt'intorno, e non si può silurare",
        "fact.spared": "Non ha effetto su {unit}, che è un'unità fissa",
        "fact.destroyed": "{unit}: unità distrutta",
        "fact.is_fixed": "Unità fissa: non muove mai, e spara tutt'intorno",
        "not_able.fixed": "{unit} è un'unità fissa, e può solo attaccare. Se è nel punto sbagliato, usa `piazza`.",
        "not_able.ashore": "{target} è un'unità fissa, e non si può silurare. {unit} può usare i cannoni.",
        "law.fort": "Un'unità fissa non muove mai. Ha ogni rilevamento al traverso, e l'isola su cui sta non le copre la vista né la nasconde",
        "law.fort_target": "Contro un'unità fissa non conta alcun modificatore di velocità, e non la si può silurare",
        "law.fort_damage": "Timone e caldaie non hanno effetto su un'unità fissa, che a scafo 0 non lascia relitto",
        "term.destroyed": "distrutta",
        "report.fate.destroyed": "distrutta nel turno {turn}",
        "term.card_fixed": "fissa",
        "key.fixed": "fissa|fisso",
    },
}
