"""The daily game: its table, its result, and the row that Share posts."""
