"""Autocomplete. Each function gets what the typist may see, their text, and the other options so far."""
