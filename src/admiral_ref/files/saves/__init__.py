"""Saved games: their schema, their upgrade, and the journal. docs/development/saved-format.md has the format."""
