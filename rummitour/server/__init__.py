"""Serving the app: the web server, the instance lock, start-up and background tasks."""
