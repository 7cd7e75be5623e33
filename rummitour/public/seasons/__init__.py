"""The public pages of league tables, ratings, records and players."""
