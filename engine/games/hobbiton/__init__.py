"""Hobbiton: find the Dwarves lost in sixteen Hobbit holes."""
