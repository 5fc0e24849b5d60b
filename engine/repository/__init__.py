"""Tables and games as they are held in memory, and how a change reaches the database."""
