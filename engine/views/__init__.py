"""Replies, as each audience may see them."""
