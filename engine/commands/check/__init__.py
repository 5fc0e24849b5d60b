"""/check."""
