"""Finding, by index, the pairs of entities and labels that the rules get to decide on."""
