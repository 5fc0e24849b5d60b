"""A cog for each slash command group, one for presses, and one for what runs by the clock."""
