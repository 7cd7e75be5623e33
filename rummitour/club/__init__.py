"""The club, its members and its staff."""
