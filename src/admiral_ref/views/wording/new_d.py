"""Wording to be folded in."""

WORDING: dict[str, dict[str, str]] = {
    "en": {"plan.fires_from": "She fires from {at}.", "plan.stands": "She should end up at {at}."},
    "it": {"plan.fires_from": "Tira da {at}.", "plan.stands": "Alla fine dovrebbe trovarsi in {at}."},
}
