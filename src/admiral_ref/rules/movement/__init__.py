"""How a unit moves: speeds, legs and turns, and measured positions."""
