"""Entities, labels and tokens as the numbered constants that rules speak of."""
