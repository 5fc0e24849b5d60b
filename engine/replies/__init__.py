"""A reply described without Discord, and the cards that many replies show."""
