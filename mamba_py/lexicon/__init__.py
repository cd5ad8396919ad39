"""Tokens, WordNet, and the similarity of words and labels."""
