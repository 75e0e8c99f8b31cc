"""The computer captain. It is given the game as its seat knows it, and answers with ordinary orders.

`command` is the way in. docs/development/architecture.md follows one move through the other files.
"""
