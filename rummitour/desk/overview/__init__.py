"""The desk itself: what is missing, and what comes next."""
