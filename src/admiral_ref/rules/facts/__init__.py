"""What the rules can say: their words, facts and refusals. Nothing here decides anything."""
