"""What each of an event’s paper documents says. The layouts are in templates/paper/."""
