"""A tournament's messages and threads."""
