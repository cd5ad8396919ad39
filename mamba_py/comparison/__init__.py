"""Judging alignments of one pair of ontologies against each other, with no reference."""
