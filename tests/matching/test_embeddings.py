import json
import sys
import warnings

import numpy as np
import pytest

from mamba_py.aligner import align
from mamba_py.errors import FileError, MambaError
from mamba_py.lexicon.embeddings import Embedder, load_embedder
from mamba_py.lexicon.vector_cache import VectorCache
from mamba_py.matching.candidates.near_meanings import NearMeanings, Searches
from mamba_py.matching.candidates.vectors import LanguageModel
from mamba_py.matching.decisions import Decisions
from mamba_py.settings import ENGLISH_MODEL, MULTILINGUAL_MODEL
from tests.matching.sketch import in_language, named_cells, outline

E5 = "intfloat/e5-small-v2"


def need(model):
    pytest.importorskip("sentence_transformers", reason="the embeddings extra is not installed")
    try:
        return load_embedder(model)
    except FileError:
        pytest.skip(f"{model} cannot be downloaded")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    need(ENGLISH_MODEL)._model.save(str(path), create_model_card=False)
    return path


@pytest.mark.parametrize("model", [ENGLISH_MODEL, E5])
def test_a_model_finds_what_no_word_does_whatever_its_scale(model):
    need(model)
    source = outline("a", "industry: coal mining, beverage manufacturing; invoice")
    target = outline("b", "industry: coal mining, production of drinks; giraffe")
    found = named_cells(align(source, target, embeddings=model))
    assert found - named_cells(align(source, target)) == {
        ("beverage manufacturing", "production of drinks")
    }
    assert named_cells(align(target, source, embeddings=model)) == {x[::-1] for x in found}


def test_a_model_does_not_map_a_narrower_name():
    need(ENGLISH_MODEL)
    pair = outline("a", "ship; port call"), outline("b", "ship; port")
    assert named_cells(align(*pair, embeddings=True)) == {("ship", "ship")}


def test_synonyms_are_found_in_a_small_file():
    need(ENGLISH_MODEL)
    pair = outline("a", "device: smartphone"), outline("b", "device: mobile phones; invoice")
    assert ("smartphone", "mobile phones") in named_cells(align(*pair, embeddings=True))


@pytest.mark.parametrize(
    ("language", "names"),
    [("nl", "dier paard hond factuur"), ("zh", "动物 马 狗 发票"), ("ja", "動物 馬 犬 請求書")],
)
def test_files_without_a_common_language_get_the_multilingual_model(language, names):
    need(MULTILINGUAL_MODEL)
    animal, horse, dog, invoice = names.split()
    english = in_language("en", outline("a", "animal: horse, dog; volcano"))
    other = in_language(language, outline("b", f"{animal}: {horse}, {dog}; {invoice}"))
    with warnings.catch_warnings(action="error", category=UserWarning):
        result = align(english, other, embeddings=True)
    assert named_cells(result) == {("animal", animal), ("horse", horse), ("dog", dog)}
    why = str(result.why("urn:a#horse", f"urn:b#{horse}"))
    assert f'the language model translates "horse" as "{horse.lower()}"' in why


def test_files_without_tags_are_translated_too():
    need(MULTILINGUAL_MODEL)
    english = outline("a", "animal: horse, bird; volcano")
    dutch = outline("b", "dier: paard, vogel; factuur")
    expected = {("animal", "dier"), ("horse", "paard"), ("bird", "vogel")}
    assert named_cells(align(english, dutch, embeddings=True)) == expected


def test_english_with_many_rare_words_is_not_translated():
    need(ENGLISH_MODEL)
    rare = outline("a", "glial cell: cuprophilic cell, scolopale cell, nephrocyte; glioblast")
    result = align(rare, outline("b", "cell: blood cell, glial cell; organ"), embeddings=True)
    assert result.task.workspace[LanguageModel].name == ENGLISH_MODEL


@pytest.mark.parametrize(
    "header", ["Stadt,Telefonnummer,Farbe,Postleitzahl", "城市,电话号码,颜色,邮政编码"]
)
def test_tables_in_two_languages_are_matched_by_their_names(header, tmp_path):
    need(MULTILINGUAL_MODEL)
    (tmp_path / "a.csv").write_text("postalCode,salary,city,phoneNumber\n")
    (tmp_path / "b.csv").write_text(f"{header}\n", encoding="utf-8")
    city, phone, _, code = header.split(",")
    result = align(tmp_path / "a.csv", tmp_path / "b.csv", embeddings=True)
    assert named_cells(result) == {("city", city), ("phoneNumber", phone), ("postalCode", code)}


def test_english_names_that_run_together_are_not_translated(tmp_path):
    need(ENGLISH_MODEL)
    (tmp_path / "a.csv").write_text("customer_name,product_code,order_date,price\n")
    (tmp_path / "b.csv").write_text("CUSTOMERNUMBER,PRODUCTLINE,ORDERSTATUS,CITYNAME\n")
    result = align(tmp_path / "a.csv", tmp_path / "b.csv", embeddings=True)
    assert result.task.workspace[LanguageModel].name == ENGLISH_MODEL


def test_words_that_the_model_does_not_know_are_matched_only_as_cognates():
    need(MULTILINGUAL_MODEL)
    italian = in_language("it", outline("a", "gavotta; cavatina; forlana; mottetto"))
    french = in_language("fr", outline("b", "gavotte; cajun; forro; motet"))
    found = named_cells(align(italian, french, embeddings=True))
    assert found == {("gavotta", "gavotte"), ("mottetto", "motet")}


def test_a_decision_costs_no_new_search_and_gives_a_fresh_runs_result():
    need(ENGLISH_MODEL)
    pair = outline("a", "device: smartphone"), outline("b", "device: mobile phones; equipment")
    decisions = Decisions.on_entities(rejected=frozenset({("urn:a#device", "urn:b#device")}))
    task = align(*pair, embeddings=True).task
    later, fresh = task.under(decisions), align(*pair, embeddings=True, decisions=decisions).task
    assert later.workspace[Searches] is task.workspace[Searches]
    assert np.array_equal(later.workspace[NearMeanings].pairs, fresh.workspace[NearMeanings].pairs)


def test_a_rejected_partner_makes_way_for_the_next():
    need(MULTILINGUAL_MODEL)
    english = in_language("en", outline("a", "dog; volcano"))
    german = in_language("de", outline("b", "Hund; Hunde"))
    assert ("dog", "Hunde") not in named_cells(align(english, german, embeddings=True))
    decisions = Decisions.on_entities(rejected=frozenset({("urn:a#dog", "urn:b#Hund")}))
    result = align(english, german, embeddings=True, decisions=decisions)
    assert ("dog", "Hunde") in named_cells(result)


def test_evidence_on_the_models_own_scale_serves_other_rule_files(tmp_path):
    need(ENGLISH_MODEL)
    rules = tmp_path / "nearest.mln"
    rules.write_text(
        """observed nearestInMeaning(entity, entity). hidden map(entity, entity).
        observed meaningDistance(entity, entity, number).
        candidate map(e, f) if nearestInMeaning(e, f).
        near: 1.0 -2.0 * d map(e, f) & meaningDistance(e, f, d)."""
    )
    pair = outline("a", "automobile; invoice"), outline("b", "motor cars; giraffe")
    assert named_cells(align(*pair, rules=rules, embeddings=True)) == {("automobile", "motor cars")}


def test_a_folder_serves_with_its_own_prompt(folder):
    plain = Embedder(str(folder)).embed(["ship", "query: ship"])
    settings = folder / "config_sentence_transformers.json"
    saved = settings.read_text()
    settings.write_text(json.dumps(json.loads(saved) | {"prompts": {"query": "query: "}}))
    (prompted,) = Embedder(str(folder)).embed(["ship"])
    settings.write_text(saved)
    assert prompted @ plain[1] == pytest.approx(1, abs=0.002)
    assert prompted @ plain[0] < 0.95


def test_a_text_is_embedded_once(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("MAMBA_PY_CACHE", str(tmp_path))
    first = Embedder(str(folder)).embed(["ship", "tax", "ship"])
    later = Embedder(str(folder))
    later._model = None
    assert np.array_equal(later.embed(["tax", "ship"]), first[1:])


def test_a_damaged_cache_costs_no_result(tmp_path, monkeypatch):
    monkeypatch.setenv("MAMBA_PY_CACHE", str(tmp_path))
    (tmp_path / "vectors").mkdir()
    (tmp_path / "vectors" / "model.sqlite").write_text("not a database" * 100)
    cache = VectorCache("model")
    assert cache.write(["ship"], np.ones((1, 2), np.float32))["ship"].tolist() == [1, 1]
    assert cache.read(["ship"]) == {}


def test_a_folder_without_a_model_is_refused(tmp_path):
    pytest.importorskip("sentence_transformers", reason="the embeddings extra is not installed")
    (tmp_path / "model.onnx").touch()
    with pytest.raises(FileError, match="ONNX alone is not read"):
        align("unread.owl", "unread.owl", embeddings=tmp_path)


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(MambaError, match=r'pip install "\.\[embeddings\]"'):
        align("unread.owl", "unread.owl", embeddings=True)
