"""Measure how many bugs planted in the rules and the referee the tests catch. See `python -m tools.mutants --help`."""
