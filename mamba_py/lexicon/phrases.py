"""Labels as a language model should read them."""

import unicodedata

from mamba_py.lexicon.tokens import tokenise


def phrase(label: str) -> str:
    """Its words in lower case. Accents stay, since a model knows the words by them.

    >>> phrase("hasPCMember"), phrase("hatGröße")
    ('has pc member', 'hat größe')
    """
    if label.isascii():
        return " ".join(tokenise(label))
    text = unicodedata.normalize("NFKC", label).replace("_", " ")
    neighbours = zip(" " + text, text, strict=False)
    spaced = (f" {b}" if a.islower() and b.isupper() else b for a, b in neighbours)
    return " ".join("".join(spaced).lower().split())
