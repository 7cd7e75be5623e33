"""League tables, ratings, records and players' pages, for the desk and for visitors."""
