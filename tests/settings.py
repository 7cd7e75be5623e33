"""The product's settings, with a data folder that is never the user's own."""

from rummitour.settings import *  # noqa: F403
