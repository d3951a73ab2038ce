"""The process: command line, settings, client, screens and delivery."""
