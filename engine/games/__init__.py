"""The games, and the protocol, chance, editions and simulation that they share."""
