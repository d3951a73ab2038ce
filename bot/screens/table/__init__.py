"""The screens around any game: board, panel, pings and result."""
