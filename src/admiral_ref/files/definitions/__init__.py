"""The files that define a battle: rulesets, cards and scenarios."""
