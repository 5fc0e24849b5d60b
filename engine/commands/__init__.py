"""A file or a package for each slash command, with its buttons and forms."""
