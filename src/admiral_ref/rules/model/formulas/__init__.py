"""The formulas of an owner's ruleset. They can only do sums: see docs/reference/formulas.md."""
