"""An ontology matcher that decides word meanings and correspondences together."""
