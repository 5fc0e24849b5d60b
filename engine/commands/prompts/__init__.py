"""The Tests and questions that wait for an answer."""
