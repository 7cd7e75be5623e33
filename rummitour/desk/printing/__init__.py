"""The Print page of an event, and the club’s Publish page."""
