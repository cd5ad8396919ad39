import gzip

import pytest

from mamba_py import sources
from mamba_py.errors import FileError
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.schemas.columns import DataType
from mamba_py.ontology.schemas.sql import rows, statements
from mamba_py.ontology.schemas.sql.types import sql_type

POSTGRES = r"""--
-- PostgreSQL database dump
--
\restrict abc
SET client_encoding = 'UTF8';
CREATE FUNCTION public.f() RETURNS void AS $_$ BEGIN -- it's
CREATE TABLE no (a int); END $_$ LANGUAGE plpgsql;
CREATE TABLE public.city (id integer NOT NULL, name character varying(40) DEFAULT 'a;b'::text);
ALTER TABLE public.city OWNER TO postgres;
COMMENT ON COLUMN public.city.name IS 'As it''s spelt';
CREATE TABLE public."order" (city_id bigint, day timestamp without time zone, paid boolean);
COMMENT ON TABLE public."order" IS 'Sales';
COPY public.city (id, name) FROM stdin;
1	L'Aquila
2	\N
\.

COPY public."order" (city_id, day, paid) FROM stdin;
1	2024-05-01	t
\.
ALTER TABLE ONLY public.city
    ADD CONSTRAINT city_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public."order"
    ADD CONSTRAINT fk FOREIGN KEY (city_id) REFERENCES public.city(id) ON DELETE CASCADE;
"""
MYSQL = r"""/*!40101 SET NAMES utf8 */;
# it's a comment
DROP TABLE IF EXISTS `city`;
CREATE TABLE `city` (
  `id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `name` varchar(40) CHARACTER SET utf8 COMMENT 'As it\'s spelt',
  PRIMARY KEY (`id`) USING BTREE,
  KEY date (name), FULLTEXT KEY `t` (`name`(9))
) ENGINE=InnoDB;
INSERT INTO `city` VALUES (1,'L\'Aquila'),(2,NULL);
CREATE TABLE `order` (city_id bigint, day datetime, paid tinyint(1),
  CONSTRAINT `fk` FOREIGN KEY (`city_id`) REFERENCES `city` (`id`)) COMMENT='Sales';
INSERT IGNORE INTO `order` (`paid`, `day`, `city_id`) VALUES
(1, '2024-05-01', 1);
"""
SQL_SERVER = """USE [shop]
GO
CREATE TABLE [dbo].[city](
  [id] [int] IDENTITY(1,1) NOT NULL,
  [name] [nvarchar](max) NULL,
 CONSTRAINT [PK] PRIMARY KEY CLUSTERED ([id] ASC) WITH (PAD_INDEX = OFF) ON [PRIMARY]
) ON [PRIMARY] TEXTIMAGE_ON [PRIMARY]
GO
CREATE TABLE #scratch (a int)
CREATE TABLE [dbo].[order]([city_id] [bigint], [day] [datetime2](7), [paid] [bit])
GO
INSERT [dbo].[city] ([id], [name]) VALUES (1, N'L''Aquila')
INSERT [dbo].[city] ([id], [name]) VALUES (2, NULL)
INSERT [dbo].[order] ([city_id], [day], [paid]) VALUES (1, CAST(N'2024-05-01' AS Date), 1)
ALTER TABLE [dbo].[order] ADD DEFAULT ((0)) FOR [paid]
ALTER TABLE [dbo].[order]  WITH CHECK ADD  CONSTRAINT [fk] FOREIGN KEY([city_id])
REFERENCES [dbo].[city] ([id])
GO
EXEC sys.sp_addextendedproperty @name=N'MS_Description', @value=N'As it''s spelt',
 @level0type=N'SCHEMA',@level0name=N'dbo', @level1type=N'TABLE',@level1name=N'city',
 @level2type=N'COLUMN',@level2name=N'name'
EXEC sp_addextendedproperty 'MS_Description', 'Sales', 'SCHEMA', 'dbo', 'TABLE', 'order'
GO
"""
ORACLE = """REM it's a script
CREATE TABLE "HR"."city" ("id" NUMBER(*,0) NOT NULL ENABLE, "name" VARCHAR2(40 BYTE))
  SEGMENT CREATION IMMEDIATE PCTFREE 10 STORAGE(INITIAL 65536 NEXT 1048576) TABLESPACE "USERS"
/
CREATE TABLE "HR"."order" (city_id NUMBER(10), day DATE);
ALTER TABLE "order" ADD (paid BOOLEAN, CONSTRAINT fk FOREIGN KEY (city_id) REFERENCES city);
ALTER TABLE "HR"."city" ADD CONSTRAINT "PK" PRIMARY KEY ("id") USING INDEX ENABLE;
COMMENT ON COLUMN "HR"."city"."name" IS 'As it''s spelt';
COMMENT ON TABLE "order" IS 'Sales';
Insert into HR.city (id,name) values (1,'L''Aquila');
Insert into HR.city (id,name) values (2,'x' || chr(38));
Insert into "order" values (1,to_date('2024-05-01','YYYY-MM-DD'),TRUE);
"""
SQLITE = """PRAGMA foreign_keys=OFF;
CREATE TABLE IF NOT EXISTS [city] (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT -- As it's spelt
);
INSERT INTO city VALUES(1,'L''Aquila');
INSERT INTO city VALUES(2,X'00');
CREATE TABLE sqlite_sequence(name,seq);
CREATE TABLE "order" ( -- Sales
  city_id INT REFERENCES CITY, day DATE, paid BOOL);
INSERT INTO "order" VALUES(1,'2024-05-01',1);
"""
DUMPS = POSTGRES, MYSQL, SQL_SERVER, ORACLE, SQLITE


def summary(found):
    return {
        path: (node.definition, *((c.declared_type, c.is_key, c.references, c.values) if c else ()))
        for path, node in found.items()
        for c in [node.column]
    }


@pytest.mark.parametrize("dump", DUMPS, ids=["pg", "mysql", "tsql", "oracle", "sqlite"])
@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
@pytest.mark.parametrize("chunk", [1 << 20, 7])
def test_every_dialect_gives_the_same_database(save, nodes, dump, saved, chunk, monkeypatch):
    monkeypatch.setattr(sources, "_CHUNK", chunk)
    monkeypatch.setattr(statements, "_LOOKAHEAD", 30)
    assert summary(nodes(save(saved(dump), "shop.sql"))) == {
        "city": ("",),
        "order": ("Sales",),
        "city/id": ("", "integer", True, None, {"1": 1, "2": 1}),
        "city/name": ("As it's spelt", "text", False, None, {"L'Aquila": 1}),
        "order/city_id": ("", "integer", False, 2, {"1": 1}),
        "order/day": ("", "date", False, None, {"2024-05-01": 1}),
        "order/paid": ("", "boolean", False, None, {"true": 1}),
    }


def test_comments_go_to_the_column_on_their_line_or_below(save, nodes):
    script = "CREATE TABLE t (\n a int, -- one\n -- two\n b char(2),\n c char(2) /* three */\n);"
    assert [n.definition for n in nodes(save(script, "t.sql")).values()] == [
        "",
        "one",
        "two",
        "three",
    ]


def test_allowed_values_stand_in_for_rows(save, nodes):
    found = nodes(
        save(
            "CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE TABLE t (a public.mood, "
            "b ENUM('x','y'), key char(1) CHECK (key IN ('m', 'f')));",
            "t.sql",
        )
    )
    assert [(list(n.column.values), n.column.rows) for n in found.values() if n.column] == [
        (["sad", "glad"], 0),
        (["x", "y"], 0),
        (["m", "f"], 0),
    ]


def test_migrations_are_applied_in_order(save, nodes):
    script = """CREATE TABLE a (x int PRIMARY KEY, y int, z int); CREATE TABLE gone (n int);
        ALTER TABLE a DROP COLUMN y, ADD COLUMN w text; ALTER TABLE a RENAME COLUMN x TO id;
        ALTER TABLE a ALTER COLUMN z TYPE date; ALTER TABLE a RENAME TO b;
        DROP TABLE IF EXISTS gone CASCADE;"""
    assert summary(nodes(save(script, "t.sql"))) == {
        "b": ("",),
        "b/id": ("", "integer", True, None, {}),
        "b/z": ("", "date", False, None, {}),
        "b/w": ("", "text", False, None, {}),
    }


def test_a_script_that_drops_all_its_tables_still_has_them(save, nodes):
    assert list(nodes(save("CREATE TABLE t (x int);\nDROP TABLE t;", "t.sql"))) == ["t", "t/x"]


def test_the_databases_of_a_mysql_dump_stay_apart(save, values):
    part = "USE `{0}`; CREATE TABLE `t` (x text); INSERT INTO `t` VALUES ('{0}');"
    found = values(save(part.format("a") + part.format("b"), "t.sql"))
    assert found == {"a.t/x": {"a": 1}, "b.t/x": {"b": 1}}


def test_only_namesakes_are_named_with_their_schema(save, nodes):
    script = "".join(f"CREATE TABLE {name} (x int);" for name in ("a.t", "b.t", "a.u"))
    assert list(nodes(save(script, "t.sql")))[:3] == ["a.t", "b.t", "u"]


@pytest.mark.parametrize(
    ("opening", "row", "ending"),
    [
        ("", "INSERT INTO a VALUES ({});\n", ""),
        ("INSERT INTO a VALUES\n", "({}),\n", "(0);\n"),
        ("COPY a (n) FROM stdin;\n", "{}\n", "\\.\n"),
    ],
)
def test_what_follows_more_rows_than_are_kept_is_read(
    save, values, monkeypatch, opening, row, ending
):
    monkeypatch.setattr(sources, "_CHUNK", 1000)
    monkeypatch.setattr(statements, "MAX_STATEMENT", 20_000)
    monkeypatch.setattr(rows, "MAX_KEPT", 5000)
    data = opening + "".join(map(row.format, range(10_000, 20_000))) + ending
    script = f"CREATE TABLE a (n int);\n{data}CREATE TABLE b (m int);\nINSERT INTO b VALUES (7);"
    found = values(save(script, "t.sql"))
    assert found["b/m"] == {"7": 1}
    assert 100 < len(found["a/n"]) < 1000
    assert {len(n) for n in found["a/n"]} == {5}


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("SELECT 1;", "no CREATE TABLE"),
        ("\nCREATE TABLE t (a int;", "line 2: a quote or parenthesis"),
        ("CREATE TABLE t (a text);\nINSERT INTO t VALUES ('secret);", "line 2: a quote"),
    ],
)
def test_a_bad_script_is_refused_with_its_cause(save, script, message):
    with pytest.raises(FileError, match=message) as caught:
        read_ontology(save(script, "t.sql"))
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        ("NUMBER(8,2)", DataType.NUMBER),
        ("double precision", DataType.NUMBER),
        ("BINARY_FLOAT", DataType.NUMBER),
        ("UNSIGNED BIG INT", DataType.INTEGER),
        ("time with time zone", DataType.TIME),
        ("varbinary(9)", DataType.BINARY),
        ("bit(8)", None),
        ("interval", None),
        ("point", None),
    ],
)
def test_types_are_told_by_their_whole_names(declaration, expected):
    assert sql_type(declaration) is expected


def test_an_escape_string_may_write_quotes_in_both_ways(save, nodes):
    script = r"""CREATE TABLE a (x text DEFAULT E'it''s \'so'); CREATE TABLE b (y text);"""
    assert "b/y" in nodes(save(script, "quotes.sql"))
