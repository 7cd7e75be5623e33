"""Events: entries, rounds, games, rulings and the log."""
