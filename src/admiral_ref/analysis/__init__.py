"""What follows from the rules: exact odds, the computer captain, simulation."""
