"""Saved games: their schema, the upgrade of old ones, and the journal. docs/files.md has the format."""
