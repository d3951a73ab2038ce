"""The words and buttons of the Quest."""
