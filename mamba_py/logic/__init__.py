"""Markov logic: rule language, grounder and solver. It knows nothing of ontologies."""
