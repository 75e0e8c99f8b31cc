"""This module's sentences, by language."""

WORDING = {
    "en": {
        "usage.secondary": "secondary TARGET [DIE] [range CM] [beam or end-on] [clear or blocked] [mod N]",
        "help.secondaries": "  secondary TARGET [DIE]   once a turn, beside her attack",
        "shot.secondary": "{attacker} fires her secondary guns at {target}",
        "strength.secondary": "secondary guns",
        "word.secondary": "secondary",
        "battery.secondary": "Secondary guns: coefficient {strength}, {die}; {bands} cm",
        "sheet.battery.secondary": "Secondary guns, coefficient {strength}, {die}",
        "plan.secondary": "fire the secondary guns at {target}",
        "no_guns.secondary": "{unit} has no secondary guns.",
        "out_of_range.secondary": "{target} is {range} cm away, and {unit}'s secondary guns reach {reach} cm. Close the range.",
        "law.secondary": "Secondary guns fire once a turn beside her attack, though the printed rule is one attack a turn. They cause no critical, and a turret does not weaken them",
    },
    "it": {
        "key.secondaries": "secondari",
        "usage.secondary": "secondari BERSAGLIO [DADO] [distanza CM] [traverso o di-punta] [libera o coperta] [mod N]",
        "help.secondaries": "  secondari BERSAGLIO [DADO]   una volta per turno, oltre al suo attacco",
        "shot.secondary": "{attacker} spara coi secondari su {target}",
        "strength.secondary": "secondari",
        "word.secondary": "secondari",
        "battery.secondary": "Secondari: coefficiente {strength}, calibro {die}; {bands} cm",
        "sheet.battery.secondary": "Secondari, coefficiente {strength}, calibro {die}",
        "plan.secondary": "fuoco coi secondari su {target}",
        "no_guns.secondary": "{unit} non ha cannoni secondari.",
        "out_of_range.secondary": "{target} dista {range} cm, e i secondari di {unit} arrivano a {reach} cm. Accorcia la distanza.",
        "law.secondary": "I secondari sparano una volta per turno oltre al suo attacco, anche se la regola stampata ne concede uno solo. Non causano critici, e la perdita di una torre non li indebolisce",
    },
}
