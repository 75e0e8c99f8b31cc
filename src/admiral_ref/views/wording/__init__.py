"""Every sentence of ours, in one module for each language, keyed by code."""
