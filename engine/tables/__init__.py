"""The async service: lobbies, seats, moves and clocks. One table a channel."""
