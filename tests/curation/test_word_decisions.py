"""A decision on two words reaches what the curator meant, and no further."""

from mamba_py import align
from mamba_py.matching.decisions import Decision, Subject
from tests.matching.sketch import named_cells, outline


def lost_by_rejecting(one, other, source, target):
    result = align(outline("a", source), outline("b", target))
    after = result.resolve([Decision(Subject.WORDS, one, other, accepted=False)])
    return named_cells(result) - named_cells(after)


def test_parting_two_forms_of_a_word_leaves_the_word_itself():
    assert lost_by_rejecting(
        "arteries",
        "artery",
        "vessel: ciliary arteries, renal artery",
        "vessel: ciliary artery, renal artery",
    ) == {("ciliary arteries", "ciliary artery")}


def test_parting_two_words_parts_all_their_forms():
    assert lost_by_rejecting(
        "sofa", "couch", "seat: sofa, red sofas", "seat: couch, red couches"
    ) == {("sofa", "couch"), ("red sofas", "red couches")}


def test_a_rejected_phrase_stays_rejected_word_by_word():
    assert lost_by_rejecting(
        "fat",
        "adipose_tissue",
        "tissue: brown fat, fat cell, fat body = adipose body",
        "tissue: brown adipose tissue, fat cell",
    ) == {("brown fat", "brown adipose tissue")}


def test_a_pair_outlasts_its_words_if_other_labels_are_equal():
    assert lost_by_rejecting(
        "van", "vans", "car: red van, blue van", "car: red vans = red van, blue vans"
    ) == {("blue van", "blue vans")}


def test_a_pair_outlasts_a_word_with_two_meanings_if_it_shares_a_synonym():
    assert lost_by_rejecting(
        "bank", "bank", "land: bank = shore, sand bank", "land: bank = shore, sand bank"
    ) == {("sand bank", "sand bank")}
