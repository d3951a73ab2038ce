"""Single requests to Discord. Nothing here knows why a message is sent, or sends it again."""
