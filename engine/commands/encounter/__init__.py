"""/encounter."""
