"""The rules, in plain Python: frozen values in, frozen values out."""
