"""Start-up: settings, the client and the command line."""
