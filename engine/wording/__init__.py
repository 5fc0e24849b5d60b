"""Putting conditions, durations, totals and rolls into words."""
