"""Ontology files as entities, labels and axioms."""
