"""Requests that need the database for more than a table's newest state."""
