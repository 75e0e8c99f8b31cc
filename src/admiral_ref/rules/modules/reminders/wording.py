"""This module's sentences, by language."""

WORDING = {
    "en": {
        "usage.timer": "timer N TEXT",
        "fact.reminder_set": "Reminder after {phases:#phase}: {text}",
        "fact.reminder_counted": 'The reminder "{text}" drops to {phases}',
        "fact.reminder": "Reminder: {text}",
    },
    "it": {
        "usage.timer": "promemoria N TESTO",
        "fact.reminder_set": "Promemoria tra {phases:#phase}: {text}",
        "fact.reminder_counted": 'Il promemoria "{text}" scende a {phases}',
        "fact.reminder": "Promemoria: {text}",
    },
}
