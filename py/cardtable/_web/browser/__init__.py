"""Thin, typed wrappers round the browser. They know nothing of the games."""
