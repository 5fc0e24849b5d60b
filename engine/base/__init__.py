"""Text, dice and the words that every layer shares."""
