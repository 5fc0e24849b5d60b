"""The vocabulary of game files, their loader, and the shipped games."""
