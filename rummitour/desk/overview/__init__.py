"""An event's main page at the desk, which shows what is missing and what comes next."""
