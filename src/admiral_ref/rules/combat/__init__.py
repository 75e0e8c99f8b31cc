"""How a unit attacks: sight, aim, the shot and its damage."""
