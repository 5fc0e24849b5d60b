"""/homebrew."""
