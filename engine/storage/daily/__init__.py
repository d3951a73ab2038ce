"""The daily game: its deals, its tries, and the days that break no streak."""
