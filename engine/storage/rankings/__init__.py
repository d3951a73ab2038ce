"""What finished games count towards: ratings, standings, seasons and the hall of fame."""
