"""Sound and fast reasoning about what an alignment makes unsatisfiable."""
