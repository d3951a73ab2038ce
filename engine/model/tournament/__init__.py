"""Tournaments, as pure functions: who sits where, what a game is worth, and what comes next."""
