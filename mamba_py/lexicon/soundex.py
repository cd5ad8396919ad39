"""American Soundex: one code for words that sound alike."""

from itertools import groupby

_SOUNDS = str.maketrans("aeiouybfpvcgjkqsxzdtlmnr", "000000111122222222334556", "hw")


def soundex(word: str) -> str:
    """The code of a word in small ASCII letters. Any other word is its own code.

    >>> soundex("robert"), soundex("rupert"), soundex("ashcraft"), soundex("pfister")
    ('r163', 'r163', 'a261', 'p236')
    """
    if not (word.isascii() and word.isalpha()):
        return word
    sounds = (word[0].translate(_SOUNDS) or "0") + word[1:].translate(_SOUNDS)
    digits = "".join(sound for sound, _ in groupby(sounds))[1:].replace("0", "")
    return f"{word[0]}{digits}000"[:4]
