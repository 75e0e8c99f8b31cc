"""Reading any file: its bytes, its text, its YAML and its values, and the faults found in them."""
