import pytest

from mamba_py.alignment.formats import parse_alignment
from mamba_py.errors import FileError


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
    ],
)
def test_a_bad_row_is_named(text, message):
    with pytest.raises(FileError, match=message):
        parse_alignment(text.encode(), "file")
