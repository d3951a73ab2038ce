"""A tournament's messages and pages."""
