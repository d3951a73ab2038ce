"""A private table's one message, and what each kind of table adds to it."""
