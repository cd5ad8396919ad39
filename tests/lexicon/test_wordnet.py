import random
import subprocess
import sys

import numpy as np
import pytest

from mamba_py.lexicon.similarity import synonyms
from mamba_py.lexicon.wordnet import PACK, PartOfSpeech, Relation, read_wordnet
from scripts import build_wordnet
from scripts.build_wordnet import PARTS


@pytest.fixture(scope="module")
def source():
    if not (build_wordnet.DEBIAN_FOLDER / "data.noun").is_file():
        pytest.skip("Debian's wordnet-base is not installed")
    return build_wordnet.DEBIAN_FOLDER


@pytest.fixture(scope="module")
def nltk(source):
    with build_wordnet.open_with_nltk(source) as reader:
        yield reader


@pytest.fixture(scope="module")
def number(nltk):
    return build_wordnet.number_synsets(nltk)


@pytest.fixture(scope="module")
def words(nltk):
    """Lemmas, irregular forms, and both with endings that may or may not make a word."""
    generator = random.Random(0)
    stems = generator.sample(sorted(nltk.all_lemma_names()), 1_500)
    stems += generator.sample(sorted(w for p in PARTS for w in nltk._exception_map[p]), 500)
    endings = ["s", "es", "ies", "ves", "ed", "ing", "er", "est", "men"]
    inflected = [stem[: generator.choice([None, -1])] + generator.choice(endings) for stem in stems]
    return [*stems, *inflected, *endings, "earth", "axes", "better", "Paper", "paper", "paper"]


def rows(table):
    return list(zip(*map(list, vars(table).values()), strict=True))


def nltk_senses(nltk, words):
    """Each sense as word, part of speech, rank, synset, and the base form's lemmas in it."""
    for n, word in enumerate(words):
        for letter, part in PARTS.items():
            for base in nltk._morphy(word.lower(), letter):
                for rank, offset in enumerate(nltk._lemma_pos_offset_map[base][letter], 1):
                    synset = nltk.synset_from_pos_and_offset(letter, offset)
                    lemmas = [x for x in synset.lemmas() if x.name().lower() == base]
                    yield n, part, rank, synset, lemmas


def test_regular_irregular_and_multiword_forms_find_their_lemmas():
    assert rows(read_wordnet().base_forms(["Mice", "wrote", "blood vessels", "blood_vessel"])) == [
        (0, PartOfSpeech.NOUN, "mouse"),
        (1, PartOfSpeech.VERB, "write"),
        (2, PartOfSpeech.NOUN, "blood vessel"),
        (3, PartOfSpeech.NOUN, "blood vessel"),
    ]


def test_pertainyms_and_derivations_lead_to_other_parts_of_speech():
    related = {(w, r, x) for w, r, _, x, _ in rows(read_wordnet().related_lemmas(["pulmonary"]))}
    assert (0, Relation.PERTAINYM, "lung") in related
    assert "review" in read_wordnet().related_lemmas(["reviewers"]).lemma


def test_a_lung_is_a_respiratory_organ():
    wordnet = read_wordnet()
    lung, organ = wordnet.senses(["lung", "respiratory organ"]).synset
    row, hypernym = wordnet.hypernyms(np.array([lung]))
    assert (row.tolist(), hypernym.tolist()) == ([0], [organ])


@pytest.mark.parametrize("unknown", [[], ["", "xyzzy", "肺", "cafés", "cat\0", "s" * 10_000]])
def test_unknown_words_have_no_rows(unknown):
    wordnet = read_wordnet()
    for look_up in (wordnet.base_forms, wordnet.senses, wordnet.related_lemmas):
        assert rows(look_up(unknown)) == []


def test_base_forms_are_those_of_nltk(nltk, words):
    assert sorted(rows(read_wordnet().base_forms(words))) == sorted(
        (n, part, base.replace("_", " "))
        for n, word in enumerate(words)
        for letter, part in PARTS.items()
        for base in nltk._morphy(word.lower(), letter)
    )


def test_senses_ranks_and_counts_are_those_of_nltk(nltk, number, words):
    assert sorted(rows(read_wordnet().senses(words))) == sorted(
        (
            n,
            number[synset],
            part,
            rank,
            lemmas[0].count(),
            not any(x.name().islower() for x in lemmas),
        )
        for n, part, rank, synset, lemmas in nltk_senses(nltk, words)
    )


def test_related_lemmas_are_those_of_nltk(nltk, number, words):
    assert set(rows(read_wordnet().related_lemmas(words))) == {
        (n, relation, rank, target.name().lower().replace("_", " "), number[target.synset()])
        for n, _, rank, _, lemmas in nltk_senses(nltk, words)
        for lemma in lemmas
        for relation, targets in (
            (Relation.DERIVATION, lemma.derivationally_related_forms()),
            (Relation.PERTAINYM, lemma.pertainyms()),
            (Relation.ANTONYM, lemma.antonyms()),
        )
        for target in targets
    }


def test_hypernyms_and_synset_counts_are_those_of_nltk(number):
    synsets = random.Random(0).sample(list(number), 1_000)
    numbers = np.array([number[synset] for synset in synsets])
    assert list(zip(*read_wordnet().hypernyms(numbers), strict=True)) == sorted(
        (n, number[above])
        for n, synset in enumerate(synsets)
        for above in synset.hypernyms() + synset.instance_hypernyms()
    )
    assert read_wordnet().synset_tag_counts()[numbers].tolist() == [
        sum({lemma.key(): lemma.count() for lemma in synset.lemmas()}.values())
        for synset in synsets
    ]


def test_synonyms_match_brute_force_over_nltk(nltk, words):
    left = words[::10]
    right = [x.name() for word in left for s in nltk.synsets(word)[:2] for x in s.lemmas()]
    synsets = {word: set(nltk.synsets(word)) for word in left + right}
    expected = [
        (i, j)
        for i, a in enumerate(left)
        for j, b in enumerate(right)
        if a != b and synsets[a] & synsets[b]
    ]
    assert list(zip(*synonyms(left, right), strict=True)) == expected != []


def test_the_script_rebuilds_the_committed_bytes(source, tmp_path):
    command = [sys.executable, build_wordnet.__file__, "--source", source, "--output", tmp_path]
    subprocess.run(command, check=True)
    for name in (PACK.name, "LICENSE"):
        same = (tmp_path / name).read_bytes() == (PACK.parent / name).read_bytes()
        assert same, f"{name} differs from a fresh build"


def test_the_lexicon_runs_without_nltk_or_scipy():
    program = (
        "import sys; from mamba_py.lexicon.similarity import synonyms; synonyms(['car'], ['auto']);"
        "print(sorted({'nltk', 'scipy'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
