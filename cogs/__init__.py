"""Thin: a command or a click, one engine call, and a reply."""
