"""The screens around any game: lobby, board, panel, pings and result."""
