"""What a game is made of: states, rulesets, weapons, seats and shapes."""
