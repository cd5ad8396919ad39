"""From two ontologies to evidence, a MAP state, an alignment and its explanation."""
