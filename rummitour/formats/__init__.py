"""Files to engine values and back. No Django."""
