"""The picture of a game of Hobbiton."""
