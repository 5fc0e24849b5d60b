"""What all commands share: the kinds of request, running them, and the reply to a change."""
