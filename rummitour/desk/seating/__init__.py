"""Drawing the tables, and changing them."""
