"""This module's sentences, by language."""

WORDING = {
    "en": {
        "plan.step.barrage": "launch a barrage to {beam:t}",
        "usage.barrage": "barrage port, or barrage starboard",
        "help.barrage": "  barrage port|starboard   a strip of torpedoes, in place of her attack",
        "fact.barrage_launched": "{unit} launches {area:a} to {beam:t}: {width} cm wide, and {length} cm out from her tower",
        "law.barrage": "A barrage takes her attack and her tubes. It is a risk to every other unit, with her torpedo value as its strength, until its first hit",
        "rule.barrage_width": "A barrage is {value} cm wide",
        "rule.barrage_length": "It reaches {value} cm from her tower, on the beam",
        "rule.barrage_timer": "A barrage lasts {value} time phases",
        "phone.step.barrage": "Barrage",
    },
    "it": {
        "plan.step.barrage": "lancia uno sbarramento a {beam:t}",
        "key.barrage": "sbarramento|sbarramenti",
        "key.barrage_width": "larghezza_sbarramento",
        "key.barrage_length": "lunghezza_sbarramento",
        "key.barrage_timer": "durata_sbarramento",
        "usage.barrage": "sbarramento sinistra, oppure sbarramento dritta",
        "help.barrage": "  sbarramento sinistra|dritta   una fascia di siluri, al posto dell'attacco",
        "fact.barrage_launched": "{unit} lancia {area:a} a {beam:t}: largo {width} cm, fino a {length} cm dalla torre di comando",
        "law.barrage": "Uno sbarramento prende il posto dell'attacco e scarica i tubi. È un rischio per ogni altra unità, con la forza dei suoi siluri, fino al primo colpo a segno",
        "rule.barrage_width": "Uno sbarramento è largo {value} cm",
        "rule.barrage_length": "Arriva a {value} cm dalla torre di comando, al traverso",
        "rule.barrage_timer": "Uno sbarramento dura {value} fasi cronometriche",
        "phone.step.barrage": "Sbarramento",
    },
}
