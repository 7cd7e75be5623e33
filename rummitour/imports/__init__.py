"""Storing spreadsheets and event files in the database."""
