import pytest

from mamba_py.aligner import align
from mamba_py.alignment.formats import serialise
from mamba_py.errors import FileError, MambaWarning
from mamba_py.evaluation.evaluate import evaluate
from mamba_py.ontology.model import Label
from tests.matching.sketch import labelled, named_cells, outline

SOURCE = outline("s", "bone: zygoma, femur, tibia")
TARGET = outline("t", "bone: malar, femur, tibia")
PAIR = ("zygoma", "malar")
PREFIXES = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/b#> .
"""


def confidence(pair, *sides, **options):
    cells = align(*(sides or (SOURCE, TARGET)), **options).alignment
    named = {tuple(x.partition("#")[2] for x in cell[:2]): cell.confidence for cell in cells}
    return named.get(pair, 0)


def test_synonyms_link_the_two_sides_and_the_term_is_named():
    background = outline("b", "jugal = zygomas = Malar")
    assert PAIR not in named_cells(align(SOURCE, TARGET))
    result = align(SOURCE, TARGET, background=background)
    assert 'links them through "jugal" (' in result.why(*PAIR).summary
    assert "semapv:MappingChaining" in serialise(result.alignment, ".sssom.tsv").decode()
    assert confidence(PAIR[::-1], TARGET, SOURCE, background=background) == confidence(
        PAIR, background=background
    )


def test_an_entity_with_a_synonym_of_its_own_is_linked_too():
    source = outline("s", "bone: zygoma = os zygomaticum, femur, tibia")
    assert confidence(PAIR, source, TARGET, background=outline("b", "zygoma = malar")) > 0.5


@pytest.mark.parametrize(
    "statements",
    [
        ":x a skos:Concept ; skos:exactMatch <urn:s#zygoma>, <urn:t#malar> .",
        ":x a owl:Class ; owl:equivalentClass <urn:s#zygoma>, <urn:t#malar> .",
        "<urn:s#zygoma> a owl:Class ; owl:equivalentClass <urn:t#malar> .",
        ':x a skos:Concept ; skos:prefLabel "malar" ; skos:exactMatch <urn:s#zygoma> .',
    ],
)
def test_mappings_link_the_two_sides(tmp_path, statements):
    (file := tmp_path / "b.ttl").write_text(PREFIXES + statements)
    assert confidence(PAIR, background=file) > 0.5


def test_a_background_that_holds_an_entity_itself_does_not_confirm_its_synonym():
    source = outline("s", "bone: zygoma = cheek part, femur, tibia")
    target = outline("t", "bone: malar = cheek part, femur, tibia")
    assert confidence(PAIR, source, target, background=source) == confidence(PAIR, source, target)


def test_a_link_may_lead_through_two_backgrounds(tmp_path):
    (one := tmp_path / "a.obo").write_text("[Term]\nid: A:1\nname: zygoma\nxref: B:2\n")
    (other := tmp_path / "b.obo").write_text("[Term]\nid: B:2\nname: malar\n")
    assert not confidence(PAIR, background=one)
    summary = align(SOURCE, TARGET, background=[one, other]).why(*PAIR).summary
    assert 'through "zygoma" (A:1) and "malar" (B:2)' in summary


def test_a_loose_or_ambiguous_synonym_counts_less():
    exact, loose, ambiguous = (
        confidence(PAIR, background=outline("b", text))
        for text in ("jugal = zygoma = malar", "zygoma ~ malar", "zygoma = malar; cheek = malar")
    )
    assert exact > max(loose, ambiguous)


def test_different_terms_speak_against_a_pair_unless_a_synonym_joins_them():
    sides = outline("s", "bone: tumor, femur"), outline("t", "bone: neoplasm, femur")
    pair = ("tumor", "neoplasm")
    different, nested, joined = (
        confidence(pair, *sides, background=outline("b", text))
        for text in ("tumor; neoplasm", "tumor: neoplasm", "tumor ~ neoplasm; neoplasm")
    )
    assert different < nested < confidence(pair, *sides) <= joined
    why = align(*sides, background=outline("b", "tumor; neoplasm")).why(*pair)
    assert 'different terms, "tumor"' in str(why.reasons)


def test_exchanged_words_and_other_languages_are_other_labels():
    source = labelled("s", a="chocolate milk", b=[Label("Gift", "de")])
    target = labelled("t", a="xocolatl", b="bestowal")
    background = labelled(
        "b", a=["milk chocolate", "xocolatl"], b=[Label("gift", "en"), "bestowal"]
    )
    assert not align(source, target, background=background).alignment.correspondences


def test_an_unrelated_background_changes_nothing_though_it_shares_a_few_names():
    def words(start):
        return ", ".join(start + a + b for a in "bcdfg" for b in "klmnp")

    source, target = (
        outline("s", f"zygoma; bone: {words('qu')}"),
        outline("t", f"malar; bone: {words('qu')}"),
    )
    background = outline("b", f"zygoma = malar; star: {words('xy')}")
    with pytest.warns(MambaWarning, match="too few names in common"):
        result = align(source, target, background=background)
    assert result.alignment == align(source, target).alignment


def test_rules_without_the_evidence_say_so():
    with pytest.warns(MambaWarning, match="--background has no effect"):
        align(SOURCE, TARGET, background=outline("b", "zygoma = malar"), rules="paper")


def test_the_result_does_not_overwrite_a_background(tmp_path):
    (file := tmp_path / "b.ttl").write_text(PREFIXES + ":zygoma a owl:Class .")
    with pytest.raises(FileError, match="already uses that file"):
        align(SOURCE, TARGET, background=file).write(file)


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_uberon_improves_anatomy(data):
    uberon = data / "background" / "uberon-2015-module.obo.gz"
    assert evaluate(data / "tracks" / "anatomy", background=uberon).micro.f1 > 0.94
