"""Everything that Turnkeeper knows and stores, with no Discord in it."""
