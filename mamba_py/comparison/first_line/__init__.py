"""First-line matchers: a similarity from 0 to 1 for pairs of entities, with no decision made."""
