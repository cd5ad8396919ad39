import pytest

from mamba_py import bounds
from mamba_py.lexicon.segmenting import segmented, segments, taken_apart


@pytest.mark.parametrize(
    "words", [("customer", "number"), ("date", "of", "birth"), ("order", "id"), ("phone", "no")]
)
def test_words_that_run_together_are_cut(words):
    assert segments(["".join(words)]) == {"".join(words): words}


@pytest.mark.parametrize("word", ["carpet", "xqzvwk", "orderxq", "order2date", "myid"])
def test_real_short_and_unreadable_words_stay_whole(word):
    assert segments([word]) == {}


def test_a_piece_may_be_known_only_from_the_schemas():
    assert segments(["qxzname"]) == {}
    assert segments(["qxzname", "qxz"]) == {"qxzname": ("qxz", "name")}


def test_a_very_long_run_is_not_tried():
    assert segments(["name" * bounds.LONGEST_COMPOUND]) == {}


def test_only_labels_with_such_a_word_are_reworded():
    cuts = {"orderid": ("order", "id")}
    assert taken_apart(("old", "orderid"), cuts) == ("old", "order", "id")
    assert segmented([("orderid",), ("name",)], cuts) == [(("orderid",), ("order", "id"))]
