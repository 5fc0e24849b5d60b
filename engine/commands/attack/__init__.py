"""/attack, and the buttons and forms of an attack."""
