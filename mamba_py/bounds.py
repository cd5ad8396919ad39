"""Bounds on the cost of matching, which keep it linear on extreme inputs.

They lie where they do not decide results: `scripts/measure_bounds.py` shows what raising them
changes. Whatever does decide which pairs are candidates stands in the rule file.
"""

LONGEST_SEARCHED_LABEL = 30
"""In words. Longer labels are compared only with those that have the same words."""
MOST_NEIGHBOURS = 50
"""For each entity and relation."""
MOST_USES_OF_A_WORD = 40
"""The labels of a word that are tried for minimal pairs."""
MOST_WORDS_PER_STEM = 50
"""On either side. Words with a commoner stem are compared by longer stems."""
MOST_PAIRS_PER_MODIFIER = 2_500
"""A modifier that would pair up more heads than this, 50 a side, is not counted."""
MOST_PAIRS_PER_CONTEXT = 400
"""Of the words that one entity's labels put in the same place."""
LONGEST_COMPOUND = 40
"""In letters. Longer words are not split."""
MOST_NAMES = 30
"""The main names of one entity, in all languages, that are compared with another's."""
LONGEST_DEFINITION = 400
"""In letters. The rest is not compared."""
MOST_TEXTS = 2_000
"""Of a column's different values, those whose words are compared."""
MOST_SHAPES = 200
"""Of a column's different values, those whose patterns are compared."""
DEEPEST_CLIMB = 15
"""Steps up a hierarchy in search of anchors."""
