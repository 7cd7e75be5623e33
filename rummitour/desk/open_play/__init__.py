"""Games between any players, outside a round: open play, and a night's extra games."""
