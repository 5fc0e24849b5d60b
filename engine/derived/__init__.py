"""What follows from a table's state. Nothing here changes it."""
