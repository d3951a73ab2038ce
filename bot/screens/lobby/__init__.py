"""A table that has not started: its public message, its settings and its invitations."""
