"""The default rules on small tables that are made up here, and were not fitted to."""

import csv
import json
import random
import uuid
from datetime import date, timedelta

import pytest

from mamba_py import align, similarity_matrix
from mamba_py.errors import MambaError

ROWS = 120


def words(seed, length=7, upper=False):
    chance = random.Random(seed)
    found = ["".join(chance.choices("bcdfghklmnprstvaeiou", k=length)) for _ in range(ROWS)]
    return [word.upper() if upper else word.title() for word in found]


def drawn(seed, draw):
    chance = random.Random(seed)
    return [draw(chance) for _ in range(ROWS)]


def yes_no(seed):
    return drawn(seed, lambda chance: chance.choice(["yes", "no"]))


def heights(seed):
    return drawn(seed, lambda chance: f"{chance.gauss(172, 9):.1f}")


def prices(seed):
    return drawn(seed, lambda chance: f"{chance.lognormvariate(2, 0.5):.2f}")


def emails(seed):
    return [f"{name.lower()}@example.org" for name in words(seed)]


def days(seed, pattern="%Y-%m-%d"):
    return drawn(seed, lambda c: f"{date(2015, 1, 1) + timedelta(c.randrange(3000)):{pattern}}")


COUNTER = [str(number) for number in range(1, ROWS + 1)]


@pytest.fixture
def tables(tmp_path):
    def write(source, target, names=("source.csv", "target.csv")):
        for name, columns in zip(names, (source, target), strict=True):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
                if isinstance(columns, str):
                    file.write(columns)
                else:
                    csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        return [tmp_path / name for name in names]

    return write


def pairs(result):
    return {tuple(iri.partition("#")[2] for iri in cell[:2]) for cell in result.alignment}


def test_codes_match_by_their_values_and_not_by_their_numbers(tables):
    two, three, names = words(1, 2, upper=True), words(2, 3, upper=True), words(3)
    source = {"name": names, "cca2": two, "cca3": three, "capital": words(4)}
    target = {"alpha-3": three[::-1], "iso": two[::-1], "land": names[::-1], "mayor": words(5)}
    assert pairs(align(*tables(source, target))) == {
        ("name", "land"),
        ("cca2", "iso"),
        ("cca3", "alpha-3"),
    }


@pytest.mark.parametrize("names", [("c1", "c2", "c3", "c4"), "ABCD", "0123"])
def test_nameless_columns_match_by_their_kind_of_values_without_one_row_in_common(tables, names):
    source = {"mail": emails(1), "height": heights(2), "price": prices(3), "born": days(4)}
    target = dict(zip(names, (days(5), prices(6), emails(7), heights(8)), strict=True))
    assert pairs(align(*tables(source, target))) == set(
        zip(("born", "price", "mail", "height"), names, strict=True)
    )


@pytest.mark.parametrize("files", [("a.csv", "b.csv"), ("old/data.csv", "new/data.csv")])
def test_equal_placeholders_do_not_overrule_the_values(tables, files):
    columns = emails(1), words(2), prices(3)
    source = dict(zip(("c1", "c2", "c3"), columns, strict=True))
    target = dict(zip(("c1", "c2", "c3"), (*columns[1:], columns[0]), strict=True))
    found = pairs(align(*tables(source, target, files)))
    assert found == {("c1", "c3"), ("c2", "c1"), ("c3", "c2")}


def test_equal_placeholders_decide_where_the_values_cannot(tables):
    def survey(seed):
        return {f"q{n}": drawn(seed + n, lambda chance: chance.randint(1, 5)) for n in range(1, 5)}

    assert pairs(align(*tables(survey(0), survey(9)))) == {(f"q{n}", f"q{n}") for n in range(1, 5)}


def test_names_in_another_language_match_by_their_values(tables):
    source = {"surname": words(1), "town": words(2), "birthday": days(3), "fee": prices(4)}
    target = {
        "Gebuehr": [price.replace(".", ",") + " €" for price in prices(4)],
        "Geburtstag": days(3, "%d.%m.%Y"),
        "Nachname": [name.upper() for name in words(1)],
        "Wohnort": words(2),
    }
    assert pairs(align(*tables(source, target))) == {
        ("surname", "Nachname"),
        ("town", "Wohnort"),
        ("birthday", "Geburtstag"),
        ("fee", "Gebuehr"),
    }


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"smoker": yes_no(1)}, {"newsletter": yes_no(2)}),
        ({"is_smoker": yes_no(1)}, {"is_retired": yes_no(1)}),
        ({"smoker": yes_no(1)}, {"c1": yes_no(2)}),
        ({"rank": COUNTER}, {"shelf": COUNTER}),
        ({"rank": COUNTER}, {"c1": COUNTER}),
        ({"rank": COUNTER}, {"Regalfach": COUNTER}),
        ({"room_number": COUNTER}, {"ticket_number": COUNTER}),
        ({"customer_id": COUNTER}, {"product_id": COUNTER}),
        (
            {"score": drawn(1, lambda chance: chance.randint(1, 100))},
            {"quantity": drawn(2, lambda chance: chance.randint(1, 100))},
        ),
        ({"height": heights(1)}, {"pressure": heights(2)}),
        ({"river": words(1)}, {"composer": words(2)}),
        ({"start_date": days(1)}, {"end_date": days(2)}),
        ({"first_name": words(1)}, {"last_name": words(2)}),
        ({"min_price": prices(1)}, {"max_price": prices(2)}),
        ({"county": words(1)}, {"country": words(2)}),
    ],
    ids=lambda columns: next(iter(columns)),
)
@pytest.mark.parametrize("beside", [0, 3])
def test_values_that_any_column_could_have_prove_nothing(tables, one, other, beside):
    shared = dict([("email", emails(7)), ("code", words(8, 4, True)), ("town", words(9))][:beside])
    found = pairs(align(*tables(shared | one, shared | other)))
    assert found == {(name, name) for name in shared}


def test_values_choose_between_two_fitting_names(tables):
    source = {"code": words(1, 3, upper=True)}
    target = {"product_code": words(2, 3, upper=True), "airport_code": words(1, 3, upper=True)}
    assert pairs(align(*tables(source, target))) == {("code", "airport_code")}


def test_equal_names_hold_without_one_value_in_common(tables):
    source, target = ({"name": words(seed), "price": prices(seed)} for seed in (1, 2))
    assert pairs(align(*tables(source, target))) == {("name", "name"), ("price", "price")}


@pytest.mark.parametrize(
    "names",
    [("E-mail", "email"), ("last_name", "surname"), ("dob", "Date of Birth"), ("ZIP", "zip_code")],
)
def test_everyday_variants_of_a_name_match_without_values(tables, names):
    source, target = (
        {name: [], other: []} for name, other in zip(names, ("kg", "hue"), strict=True)
    )
    assert {pair[0] for pair in pairs(align(*tables(source, target)))} == {names[0]}


def test_swapping_the_tables_mirrors_the_result(tables):
    source = {"mail": emails(1), "c": words(2), "unit_price": prices(3), "day": days(4)}
    target = {"price": prices(5), "contact": emails(1), "town": words(2), "date": days(4)}
    files = tables(source, target)
    forth, back = align(*files).alignment, align(*files[::-1]).alignment
    assert len(forth) == 4
    assert {(*c[:2], c.confidence) for c in forth} == {(c[1], c[0], c.confidence) for c in back}


def test_only_an_explanation_shows_values(tables, tmp_path):
    secrets = emails(1)
    result = align(*tables({"login": secrets}, {"c1": secrets}))
    assert secrets[0] in result.why("login", "c1").summary
    for name in ("a.rdf", "a.json", "a.sssom.tsv", "a.ttl"):
        result.alignment.write(tmp_path / name)
        assert "@example.org" not in (tmp_path / name).read_text()
    assert "@example.org" not in json.dumps(result.explain().as_json())


def sql(*definitions):
    return "".join(f"CREATE TABLE {definition};\n" for definition in definitions)


SQL = "source.sql", "target.sql"


def test_columns_follow_their_tables(tables):
    source = sql(
        "buyers (id INT, name TEXT, phone TEXT)", "articles (id INT, name TEXT, price REAL)"
    )
    target = sql(
        "ARTICLE (ID INT, NAME TEXT, UNITPRICE REAL)", "PURCHASER (ID INT, NAME TEXT, PHONENO TEXT)"
    )
    assert pairs(align(*tables(source, target, SQL))) == {
        ("buyers", "PURCHASER"),
        ("buyers/id", "PURCHASER/ID"),
        ("buyers/name", "PURCHASER/NAME"),
        ("buyers/phone", "PURCHASER/PHONENO"),
        ("articles", "ARTICLE"),
        ("articles/id", "ARTICLE/ID"),
        ("articles/name", "ARTICLE/NAME"),
        ("articles/price", "ARTICLE/UNITPRICE"),
    }


def test_tables_of_other_names_correspond_through_their_columns(tables):
    columns = "(first_name TEXT, last_name TEXT, salary REAL, hired DATE)"
    source = sql(f"staff {columns}", "depots (town TEXT, capacity INT)")
    target = sql(f"t_hr_01 {columns}", "t_fi_02 (account TEXT, balance REAL)")
    found = pairs(align(*tables(source, target, SQL)))
    assert {pair for pair in found if "/" not in pair[0]} == {("staff", "t_hr_01")}


def test_keys_and_foreign_keys_match_whatever_their_names(tables):
    source = sql(
        "authors (id INT PRIMARY KEY, name TEXT)",
        "books (title TEXT, written_by INT REFERENCES authors (id), pages INT)",
    )
    target = sql(
        "author (name TEXT, pk INT PRIMARY KEY)",
        "book (pages INT, title TEXT, shelf INT, fk INT REFERENCES author (pk))",
    )
    found = pairs(align(*tables(source, target, SQL)))
    assert {("authors/id", "author/pk"), ("books/written_by", "book/fk")} <= found


def test_a_declared_type_speaks_against_a_name(tables):
    source = sql("orders (id INT, shipped DATE)")
    target = sql("orders (id INT, shipped_flag BOOLEAN, shipped_day DATE)")
    found = pairs(align(*tables(source, target, SQL)))
    assert {pair for pair in found if pair[0] == "orders/shipped"} == {
        ("orders/shipped", "orders/shipped_day")
    }


def test_descriptions_match_names_that_say_nothing(tables):
    source = sql(
        "t (kunnr INT COMMENT 'Number of the customer', ort01 TEXT COMMENT 'City of residence', "
        "erdat DATE COMMENT 'Day on which the record was created')"
    )
    target = sql(
        "t (made DATE COMMENT 'When this record was created', city TEXT, customer_number INT)"
    )
    assert pairs(align(*tables(source, target, SQL))) - {("t", "t")} == {
        ("t/kunnr", "t/customer_number"),
        ("t/ort01", "t/city"),
        ("t/erdat", "t/made"),
    }


def test_the_matcher_on_values_ignores_names(tables):
    source = {"a": words(1), "b": prices(2), "c": COUNTER}
    matrix = similarity_matrix(
        *tables(source, {"a": prices(2), "b": words(1), "c": COUNTER}), "values"
    )
    assert (matrix.values > 0.5).tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]


def test_the_matcher_on_values_needs_rows(tables):
    with pytest.raises(MambaError, match="both have rows"):
        similarity_matrix(*tables({"a": words(1)}, {"a": []}), "values")


def numbers(seed, least, most):
    return drawn(seed, lambda chance: str(chance.randint(least, most)))


PHONES = numbers(1, 2_002_000_000, 9_899_999_999)
UUIDS = drawn(1, lambda chance: uuid.UUID(int=chance.getrandbits(128)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([f"({x[:3]}) {x[3:6]}-{x[6:]}" for x in PHONES], PHONES),
        (UUIDS, [x.hex.upper() for x in UUIDS]),
        (days(1), days(1, "%Y%m%d")),
        ([x.zfill(5) for x in numbers(1, 501, 20_000)], numbers(1, 501, 20_000)),
    ],
    ids=["phone", "uuid", "date", "zip"],
)
def test_the_same_values_match_in_another_notation(tables, one, other):
    source, target = {"thing": one, "town": words(1)}, {"c1": words(1), "c2": other}
    assert pairs(align(*tables(source, target))) == {("thing", "c2"), ("town", "c1")}


def test_a_pattern_alone_maps_a_nameless_column(tables):
    source, target = (
        {name: [f"ORD-{x}" for x in numbers(n, 10**4, 10**5 - 1)]}
        for n, name in enumerate(("order", "c1"))
    )
    assert pairs(align(*tables(source, target))) == {("order", "c1")}


@pytest.mark.parametrize("names", [("id", "id"), ("customer_id", "cust_id")])
def test_names_that_say_the_same_hold_however_far_apart_the_numbers(tables, names):
    source = {names[0]: COUNTER, "name": words(1)}
    target = {names[1]: [900_000 + int(x) for x in COUNTER], "name": words(2)}
    assert pairs(align(*tables(source, target))) == {names, ("name", "name")}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"tax": ["0.5"] * ROWS}, {"threshold": ["0.5"] * ROWS}),
        ({"hire_date": days(1)}, {"invoice_date": days(2)}),
    ],
    ids=["constant", "dates"],
)
def test_one_spread_does_not_overrule_different_names(tables, one, other):
    assert not pairs(align(*tables(one | {"ward": words(1)}, other | {"total": prices(1)})))


def test_values_that_fit_two_columns_give_one_pair_and_no_certainty(tables):
    def towns(seed):
        return drawn(seed, lambda chance: chance.choice(words(1)[:12]))

    (cell,) = align(*tables({"origin": towns(1), "goal": towns(2)}, {"c1": towns(3)})).alignment
    (alone,) = align(*tables({"origin": towns(1)}, {"c1": towns(3)})).alignment
    assert cell.confidence < 0.85 < 0.95 < alone.confidence


def test_an_id_and_a_name_do_not_make_two_tables_the_same(tables):
    source, target = (
        sql(*(f"{name} ({name}_id INT PRIMARY KEY, name TEXT)" for name in names))
        for names in (("genre", "playlist", "city"), ("language", "brand", "city"))
    )
    found = pairs(align(*tables(source, target, SQL)))
    assert {pair[0] for pair in found} == {"city", "city/city_id", "city/name"}


def test_a_description_that_repeats_its_name_does_not_attract_every_namesake(tables):
    name = {"name": {"type": "string", "description": "The name of the package"}}
    person = {"type": "object", "properties": {"name": {"type": "string"}}}
    source, target = (
        json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", "properties": fields})
        for fields in (name | {"author": person, "maintainer": person}, name)
    )
    assert pairs(align(*tables(source, target, ("a.json", "b.json")))) == {("name", "name")}


def test_few_numbers_are_found_among_many_columns_by_their_tallies(tables):
    columns = [numbers(seed, 0, 7) for seed in range(40)]
    source = dict(zip(words(1), columns, strict=False))
    target = {f"c{at}": columns[7 * at % 40] for at in range(40)}
    assert pairs(align(*tables(source, target))) == {
        (words(1)[7 * at % 40], f"c{at}") for at in range(40)
    }


def test_reasons_speak_of_columns_and_say_each_thing_once(tables):
    source = {"town": words(1), "fee": prices(1)}
    result = align(*tables(source, {"town": words(1), "c1": words(1)[:60] + words(2)[:60]}))
    assert str(result.why("town", "c1")).count("- town in source.csv") == 1
    assert "use the same words" not in str(result.why("town", "town"))
    assert "values" in result.why("fee", "town").summary


def test_tables_with_far_closer_partners_are_ruled_out_unless_a_curator_accepts_them(
    tables, tmp_path
):
    schema = sql("order_item (id INT, name TEXT, price REAL)", "order_note (id INT, body TEXT)")
    files = tables(schema, schema, SQL)
    reasons = str(align(*files).why("order_item", "order_note"))
    assert "closer match" in reasons
    decisions = tmp_path / "decisions.csv"
    decisions.write_text("source,target,relation\norder_item,order_note,=\n")
    assert ("order_item", "order_note") in pairs(align(*files, decisions=decisions))


def test_a_foreign_name_and_a_like_spread_do_not_join_unrelated_tables(tables):
    source = {"Nachname": words(1), "Gehalt": prices(2), "Geburtstag": days(3)}
    target = {"river": words(4), "length": heights(5), "surveyed": days(6)}
    assert pairs(align(*tables(source, target))) == set()


def test_a_translated_table_matches_without_one_row_in_common(tables):
    source = {
        "Kontakt": emails(1),
        "Gebuehr": prices(2),
        "Geburtstag": days(3),
        "Wuchs": heights(4),
    }
    target = {"born": days(5), "height": heights(6), "mail": emails(7), "fee": prices(8)}
    expected = zip(source, ("mail", "fee", "born", "height"), strict=True)
    assert pairs(align(*tables(source, target))) == set(expected)
