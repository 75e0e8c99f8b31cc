"""Lines of text in and replies out: what the prompt, scripts and the Python API share."""
