"""An event's standings and history, and finishing it."""
