"""Wording to be folded in."""

WORDING: dict[str, dict[str, str]] = {
    "en": {},
    "it": {},
}
