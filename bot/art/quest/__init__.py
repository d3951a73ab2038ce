"""The picture of a Quest."""
