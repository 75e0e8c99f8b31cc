"""Rulesets for the property tests."""

from hypothesis import strategies as st

from benchmarks.rulesets import random_ruleset


def rulesets():
    return st.randoms().map(random_ruleset)
