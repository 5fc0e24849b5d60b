"""Alembic's scripts. `upkeep.migrate` runs them."""
