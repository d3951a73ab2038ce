"""The games and the tables that host them. Nothing here imports Discord."""
