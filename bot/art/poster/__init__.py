"""The picture of a lobby or a result, for any game."""
