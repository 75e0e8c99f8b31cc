"""Answers that are laid out as lines and tables for a terminal."""
