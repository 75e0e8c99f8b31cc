"""The `admiral` command and its prompts."""
