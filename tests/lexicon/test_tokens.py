import doctest
import random
import sys
import unicodedata

import pytest

from mamba_py.lexicon import derived, tokens
from mamba_py.lexicon.tokens import tokenise


def words(text):
    return " ".join(tokenise(text))


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("ReviewedContribution", "reviewed contribution"),
        ("PCMember", "pc member"),
        ("hasURL", "has url"),
        ("URLs", "urls"),
        ("listURLsByHost", "list urls by host"),
        ("XMLFile", "xml file"),
        ("DNASequence", "dna sequence"),
        ("mRNA", "mrna"),
        ("soil pH", "soil ph"),
        ("PhDStudent", "phd student"),
        ("IsURL", "is url"),
        ("isA", "is a"),
        ("hasAName", "has a name"),
        ("eMail", "e mail"),
        ("CAMERA_READY", "camera ready"),
        ("ÉtatCivil", "etat civil"),
        ("научнаяСтатья", "научная статья"),
    ],
)
def test_letter_case_separates_words_and_keeps_acronyms_whole(label, expected):
    assert words(label) == expected


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("address2Line10", "address 2 line 10"),
        ("Meta-Review__of.a/paper (draft)", "meta review of a paper draft"),
        ("pre- and postnatal", "pre and postnatal"),
        ("CD4-positive", "cd 4 positive"),
        ("pages 1–2", "pages 1 2"),
        ("TNFα", "tnf α"),
        ("DNA修复", "dna 修复"),
        ("co\N{SOFT HYPHEN}operation\N{NO-BREAK SPACE}Tool™", "cooperation tool"),
        (" _-. ", ""),
        ("", ""),
    ],
)
def test_digits_punctuation_and_a_change_of_script_separate_tokens(label, expected):
    assert words(label) == expected


def test_a_possessive_is_dropped_but_not_the_s_of_a_name():
    for label in ("Crohn's disease", "Crohn’s disease", "CROHN'S DISEASE", "Crohn'sDisease"):
        assert words(label) == "crohn disease"
    assert words("authors' names") == "authors names"
    assert words("O'Sullivan") == words("O'SULLIVAN") == "o sullivan"


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Sjögren", "sjogren"),
        ("Łódź", "lodz"),
        ("Straße", "strasse"),
        ("İstanbul ılık", "istanbul ilik"),
        ("CŒUR Œuvre", "coeur oeuvre"),
        ("Việt", "viet"),
        ("οδός ΟΔΟΣ", "οδοσ οδοσ"),
        ("Ёлка за\N{COMBINING ACUTE ACCENT}мок", "елка замок"),
        ("ＸＭＬＦｉｌｅ２", "xml file 2"),
        ("ｶﾞｽ", "ガス"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("한국어", "한국어"),
        ("٣", "3"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_accents_and_compatibility_forms_are_folded(label, expected, form):
    assert words(unicodedata.normalize(form, label)) == expected


@pytest.mark.parametrize(
    "labels",
    [
        ("काम", "कम"),
        ("ข้าว", "ขาว"),
        ("ガス", "カス"),
        ("мой", "мои"),
        ("C", "C++", "C#"),
        ("CD4 cell", "CD4+ cell", "CD4- cell"),
        ("age 5", "age > 5", "age < 5"),
        ("menthol", "(+)-menthol", "(-)-menthol"),
        ("20 °C", "-20 °C"),
        ("price in $", "price in €"),
    ],
)
def test_marks_and_symbols_that_change_the_meaning_are_kept(labels):
    assert len({tokenise(label) for label in labels}) == len(labels)


def test_signs_do_not_depend_on_spacing_or_typography():
    for label in ("CD4+CD25-", "cd4+ cd25-", "CD4⁺CD25⁻", "CD4+/CD25−"):
        assert tokenise(label) == ("cd", "4+", "cd", "25-")


def test_no_letter_of_any_script_is_lost():
    letters = (chr(code) for code in range(sys.maxunicode + 1))
    cased_or_not = (c for c in letters if unicodedata.category(c) in ("Lu", "Ll", "Lt", "Lo"))
    assert [letter for letter in cased_or_not if not tokenise(letter)] == []


def test_cutting_loses_and_invents_no_letter_or_digit():
    generator = random.Random(0)
    for _ in range(3_000):
        label = "".join(generator.choices("aAsSbB19 _-+#().", k=generator.randrange(12)))
        kept = "".join(filter(str.isalnum, words(label)))
        assert kept == "".join(filter(str.isalnum, label.lower()))


@pytest.mark.parametrize("module", [tokens, derived])
def test_docstring_examples_hold(module):
    assert doctest.testmod(module) == (0, 2)
