"""Getting replies, messages and trackers to Discord."""
