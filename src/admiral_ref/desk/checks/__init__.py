"""What `check` has to say of a ruleset or of cards that can be read. Nothing here runs for any other command."""
