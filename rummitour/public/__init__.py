"""The pages and files that visitors read. Nothing here changes any data."""
