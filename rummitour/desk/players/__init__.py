"""An event's list of players, and checking them in."""
