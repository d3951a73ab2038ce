"""A table and all that can happen to it. It is pure: no locks, no clock and no SQL."""
