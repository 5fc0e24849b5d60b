"""Slash commands, buttons and autocomplete, and the one way out to Discord."""
