"""A finished game's record: its format, its replay, and its verification."""
