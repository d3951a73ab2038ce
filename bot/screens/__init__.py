"""Pure functions from what a seat may see to text and buttons."""
