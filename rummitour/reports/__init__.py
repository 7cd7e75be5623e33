"""Everything that is printed, downloaded or published, and the figures that pages show."""
