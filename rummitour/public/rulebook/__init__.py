"""The page of an event's rules, and the referee that judges sets of tiles."""
