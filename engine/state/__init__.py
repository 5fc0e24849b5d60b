"""What is stored about a table."""
