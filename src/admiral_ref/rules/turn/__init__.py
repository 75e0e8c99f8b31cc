"""The course of a game: set-up, the three phases, victory, and the referee's corrections."""
