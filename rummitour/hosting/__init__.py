"""Running the program: serving, commands, backups and the demo."""
