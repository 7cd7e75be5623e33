"""Sharing the event with the room, and what comes back from it."""
