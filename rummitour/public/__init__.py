"""What visitors read. Nothing here writes."""
