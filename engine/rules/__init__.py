"""Synchronous rules: how a table's state answers to conditions, damage and time."""
