"""/combatant, /join, /switch, /away and /back."""
