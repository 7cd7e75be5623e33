"""Sharing an event with the players' phones, and handling what they report."""
