"""What people can do to a table: each checks who asks, reads their words, and calls the rules."""
