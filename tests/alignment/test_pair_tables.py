import pytest

from mamba_py.alignment.formats import parse_alignment
from mamba_py.errors import FileError, MambaWarning


@pytest.mark.parametrize(
    "text",
    [
        "urn:a,1|urn:b|=|0.5|CLS\n",
        "urn:a,1\turn:b\t=\t0.5\tCLS\n",
        "urn:a,1\turn:b\t0.5\n",
        "Results\n\n;urn:a,1;urn:b;=;0,5\n",
        "SrcEntity\tTgtEntity\tScore\nurn:a,1\turn:b\t0.5\n",
        'score,tgt entity,src entity\r\n50%,urn:b,"urn:a,1"\r\n',
    ],
)
def test_each_layout_gives_the_same_cell(text):
    assert list(parse_alignment(text.encode(), "file")) == [("urn:a,1", "urn:b", "=", 0.5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a|urn:b|=|1\nurn:a|urn:b|=|1\n", "line 1: the row does not start with two IRIs"),
        ("urn:a|urn:b|=|1\nurn:a\n", "line 2: the row lacks one of its two IRIs"),
        ("urn:a|urn:b|#NAME?|1\n", "line 1: the relation '#NAME\\?' is none of"),
        ("SrcEntity\tTgtEntity\nurn:a\tPaper\n", "line 2: 'Paper' is not an IRI"),
        ("urn:a|urn:b|=|n/a|CLS\n", "line 1, column 4: 'n/a' is not a number"),
        ("urn:a,urn:mapsTo,urn:b\n", "line 1: any of three IRIs could be the relation"),
    ],
)
def test_a_bad_row_is_named(text, message):
    with pytest.raises(FileError, match=message):
        parse_alignment(text.encode(), "file")


@pytest.mark.parametrize(
    "header",
    [
        "source,target,confidence,relation\n",
        "ours,theirs,p,how\n",
        "Source URI,Target URI,Score,r\n",
        "",
    ],
)
def test_melts_rows_keep_their_relations_under_any_header(header):
    text = header + "".join(f"urn:a,urn:b,9.0E-1,{relation}\n" for relation in "=<%")
    cells = list(parse_alignment(text.encode(), "file"))
    assert cells == [("urn:a", "urn:b", relation, 0.9) for relation in "=<%"]


def test_a_column_that_may_hold_relations_in_unknown_words_is_named():
    text = "source,source_label,target,verdict\nurn:a,close,urn:b,wider\n"
    with pytest.warns(
        MambaWarning, match="ignored the column 'verdict'; .* every row is read as ="
    ):
        assert list(parse_alignment(text.encode(), "file")) == [("urn:a", "urn:b", "=", 1.0)]


def test_only_the_rows_with_a_yes_count_in_a_column_of_verdicts():
    text = "source,target,correct\na:1,b:1,TRUE\na:2,b:2,false\na:3,b:3,unsure\na:4,b:4,\n"
    assert list(parse_alignment(text.encode(), "file")) == [("a:1", "b:1", "=", 1.0)]


def test_a_negated_row_is_no_correspondence():
    text = "source,target,Predicate Modifier\nurn:a,urn:b,Not\nurn:c,urn:d,\n"
    assert list(parse_alignment(text.encode(), "file")) == [("urn:c", "urn:d", "=", 1.0)]
