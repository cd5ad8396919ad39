import pytest

from mamba_py.lexicon.derived import of_inverted, without_class_name
from mamba_py.lexicon.tokens import tokenise


@pytest.mark.parametrize(
    ("label", "class_label", "expected"),
    [
        ("writesPaper", "Paper", ("writes",)),
        ("isInProgramCommittee", "ProgramCommittee", ("is", "in")),
        ("paper", "Paper", None),
        ("paperTitle", "Paper", None),
        ("writesPaper", "ShortPaper", None),
        ("writesPaper", "", None),
    ],
)
def test_a_class_name_is_dropped_only_from_the_end(label, class_label, expected):
    assert without_class_name(tokenise(label), tokenise(class_label)) == expected


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("MemberOfConference", ("conference", "member")),
        ("Member_of_the_Program_Committee", ("program", "committee", "member")),
        ("tip of lobe of lung", ("lobe", "of", "lung", "tip")),
        ("memberOf", None),
        ("memberOfThe", None),
        ("ofAge", None),
        ("ConferenceMember", None),
    ],
)
def test_a_label_turns_at_an_of_with_words_on_both_sides(label, expected):
    assert of_inverted(tokenise(label)) == expected
