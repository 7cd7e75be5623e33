#!/usr/bin/env python
"""Runs a Rummitour command from a checkout."""

from rummitour.cli import main

if __name__ == "__main__":
    main()
