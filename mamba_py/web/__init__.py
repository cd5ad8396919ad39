"""The review page and MELT's matching service. Needs the `web` extra."""
