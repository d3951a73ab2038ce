"""What keeps the bot running on a host. It is not part of the installed package."""
