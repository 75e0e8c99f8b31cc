"""The one door to a game, and what it remembers."""
