"""Files, JSON and the club’s home page."""
