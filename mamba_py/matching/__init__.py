"""From two ontologies, through candidates and evidence, to the MAP state."""
