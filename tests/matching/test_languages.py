"""Files that share no language, without a language model."""

import pytest

from mamba_py.aligner import align
from mamba_py.errors import MambaWarning
from mamba_py.lexicon.cognates import compound_parts
from mamba_py.matching.decisions import Decision, Decisions, Subject
from tests.matching.sketch import in_language, named_cells, outline

pytestmark = pytest.mark.filterwarnings("ignore:the two share no language")

ENGLISH = in_language("en", outline("a", "document: photograph, concert programme; horse"))
GERMAN = in_language("de", outline("b", "Dokument: Fotografie, Konzertprogramm; Pferd"))


def test_cognates_and_compounds_match_in_either_direction():
    expected = {
        ("document", "Dokument"),
        ("photograph", "Fotografie"),
        ("concert programme", "Konzertprogramm"),
    }
    assert named_cells(align(ENGLISH, GERMAN)) == expected
    assert named_cells(align(GERMAN, ENGLISH)) == {pair[::-1] for pair in expected}


def test_the_warning_names_the_option():
    with pytest.warns(MambaWarning, match="--embeddings"):
        align(ENGLISH, GERMAN)


def test_cognates_are_found_across_alphabets():
    russian = in_language("ru", outline("c", "документ; лошадь"))
    assert named_cells(align(ENGLISH, russian)) == {("document", "документ")}


def test_without_tags_another_script_is_another_language():
    with pytest.warns(MambaWarning, match="in latin script, and the target .* in cyrillic"):
        result = align(outline("a", "document; horse"), outline("b", "документ; лошадь"))
    assert named_cells(result) == {("document", "документ")}


def test_untagged_english_and_a_tagged_language_are_two_languages():
    untagged = outline("a", "document: photograph, concert programme; horse")
    with pytest.warns(MambaWarning, match="and the target de.*--embeddings"):
        assert ("photograph", "Fotografie") in named_cells(align(untagged, GERMAN))


def test_untagged_words_of_the_tagged_language_are_no_other_language():
    untagged = outline("a", "Dokument: Fotografie, Konzertprogramm; Pferd")
    assert not align(untagged, GERMAN).task.symbols.share_no_language


def test_the_reason_names_the_two_words():
    why = align(ENGLISH, GERMAN).why("urn:a#document", "urn:b#Dokument")
    assert '"document" and "dokument" look like one word in two languages' in str(why)


def test_the_reason_against_a_translation_is_the_language():
    why = align(ENGLISH, GERMAN).why("urn:a#horse", "urn:b#Pferd")
    assert "in different languages, and not spelt alike" in str(why)


def test_numbers_must_agree():
    english = in_language("en", outline("a", "historical document 1"))
    german = in_language("de", outline("b", "historisches Dokument 2"))
    assert not named_cells(align(english, german))


def test_a_curator_translates_a_word_once_for_all_its_names():
    english = in_language("en", outline("a", "horse; horse transport"))
    dutch = in_language("nl", outline("b", "paard; paardentransport"))
    assert not named_cells(align(english, dutch))
    decisions = Decisions.of([Decision(Subject.WORDS, "horse", "paard", True)])
    assert named_cells(align(english, dutch, decisions=decisions)) == {
        ("horse", "paard"),
        ("horse transport", "paardentransport"),
    }


def test_a_curator_parts_false_friends():
    decisions = Decisions.of([Decision(Subject.WORDS, "document", "dokument", False)])
    assert ("document", "Dokument") not in named_cells(align(ENGLISH, GERMAN, decisions=decisions))


def test_files_with_a_common_language_are_not_translated():
    assert not named_cells(align(in_language("de", ENGLISH), GERMAN)) & {
        ("concert programme", "Konzertprogramm")
    }


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        (["arbeitsgruppe", "arbeit"], ("arbeit", "gruppe")),
        (["程序委员会主席", "委员会", "主席"], ("程序", "委员会", "主席")),
        (["reviewer", "review"], None),
    ],
)
def test_a_word_is_cut_at_the_files_other_words(words, parts):
    assert compound_parts(words, []).get(words[0]) == parts
