import time

import pyarrow as pa
import pytest

from simgen.core.errors import InputError
from simgen.minicorp.firm import sql, sql_process

TABLES = {"sales": lambda: pa.table({"product": ["a", "b", "a"], "units": [1, 2, 3]})}


def ask(text, seconds=30, rows=10):
    return sql.run_query(text, TABLES, seconds, rows)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("SELECT product, sum(units) FROM Sales GROUP BY ALL ORDER BY 1;", [["a", 4], ["b", 2]]),
        ("WITH t AS (FROM sales) SELECT max(units) * 1.5, [1], 0 / 0 FROM t -- note", [[4.5, [1], None]]),
        ("SELECT sum(units) OVER (ORDER BY units) FROM sales, range(1)", [[1], [3], [6]]),
        ("SELECT column_name FROM (DESCRIBE SELECT * FROM sales)", [["product"], ["units"]]),
        ("SELECT count(*) AS date FROM sales WHERE product <> 'random() read_csv(x); DROP'", [[3]]),
    ],
)
def test_ordinary_queries_work(text, rows):
    result, read = ask(text)
    assert result["rows"] == rows and read == ["sales"] and not result["truncated"]


@pytest.mark.parametrize(
    "text",
    [
        "DELETE FROM sales",
        "CREATE TABLE t AS SELECT 1",
        "SELECT 1; SELECT 2",
        "COPY sales TO '{folder}/out.csv'",
        "ATTACH '{folder}/new.db'",
        "SET threads = 2",
        "LOAD json",
        "PRAGMA database_list",
        "SHOW ALL TABLES",
        "SELECT * FROM '{folder}/secret.csv'",
        "SELECT * FROM read_csv('{folder}/secret.csv')",
        "SELECT * FROM sales WHERE units IN (FROM read_text('{folder}/secret.csv'))",
        "SELECT * FROM query('SELECT random()')",
        "SELECT * FROM duckdb_settings()",
        "SELECT * FROM information_schema.tables",
        "SELECT * FROM (WITH duckdb_databases AS (SELECT 1) FROM duckdb_databases), duckdb_databases",
        "WITH duckdb_databases AS (FROM duckdb_databases) FROM duckdb_databases",
        "SELECT * FROM (WITH \"{folder}/secret.csv\" AS (SELECT 1) SELECT 1), '{folder}/secret.csv'",
        "SELECT * FROM listings",
        "SELECT RANDOM()",
        "SELECT units FROM sales ORDER BY main.random()",
        "SELECT list_transform([1], lambda x: uuid())",
        "SELECT now()",
        "SELECT current_timestamp",
        "SELECT localtime",
        "SELECT current_setting('home_directory')",
        "SELECT * FROM sales USING SAMPLE 1",
        "SELECT * FROM sales TABLESAMPLE 50%",
        "SELECT reservoir_quantile(units, 0.5, 2) FROM sales",
        "SELEKT",
        "",
        "SELECT ?",
        "SELECT 1\0",
        "SELECT " + "(" * 5000 + "1" + ")" * 5000,
    ],
    ids=lambda text: text[:60].replace("\0", ""),
)
def test_a_query_reaches_nothing_but_its_tables_and_always_gives_the_same_answer(text, tmp_path):
    (tmp_path / "secret.csv").write_text("word\nswordfish\n")
    with pytest.raises(InputError) as refusal:
        ask(text.format(folder=tmp_path))
    assert "swordfish" not in str(refusal.value) and [path.name for path in tmp_path.iterdir()] == ["secret.csv"]


def test_the_engine_itself_opens_no_file_even_past_the_checks(tmp_path):
    (tmp_path / "secret.csv").write_text("word\nswordfish\n")
    engine = sql_process.Engine()
    for text in (f"FROM read_csv('{tmp_path}/secret.csv')", "SET enable_external_access = true"):
        with pytest.raises(Exception, match="disabled by configuration|locked"):
            engine.run(text, {}, 1)


def test_rows_and_characters_are_limited():
    result, _ = ask("FROM range(100000000000)")
    assert len(result["rows"]) == 10 and result["truncated"]
    with pytest.raises(InputError, match="longer than"):
        ask("SELECT repeat('a', 2000000)")


@pytest.mark.parametrize(
    "text",
    [
        "SELECT sum(hash(range)) FROM range(1000000000000)",
        "SELECT levenshtein(repeat('a', 900000), repeat('b', 900000))",
    ],
)
def test_a_slow_query_is_stopped_and_the_next_one_works(text):
    ask("SELECT 1")
    start = time.monotonic()
    with pytest.raises(InputError, match="past its limit"):
        ask(text, seconds=0.3)
    assert time.monotonic() - start < 30 and ask("SELECT 2")[0]["rows"] == [[2]]
