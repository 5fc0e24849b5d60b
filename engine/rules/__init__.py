"""What happens to a draft of the table. Synchronous, with injected dice."""
