"""Tracks with reference alignments, and scores against them."""
