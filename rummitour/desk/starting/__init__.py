"""The start page, and making a new event."""
