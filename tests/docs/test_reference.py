import re

from simgen.envs.options import Options


def test_the_reference_is_up_to_date(reference, pages):
    for name, text in reference["pages"]().items():
        assert pages[f"docs/reference/{name}"].text == text, "Run `make reference`."


def test_every_field_that_people_write_is_explained(reference):
    bare = [
        f"{spec.__name__}.{name}"
        for specs in reference["specs"]().values()
        for spec in specs
        for name, meaning in reference["meanings"](spec).items()
        if not meaning and f"`{name}`" not in reference["documented"](spec)[0]
    ]
    assert bare == []


def test_the_table_of_an_environments_keywords_has_them_all(pages):
    table = pages["docs/environments.md"].text.partition("| Keyword |")[2].partition("\n\n")[0]
    listed = {key for row in table.splitlines()[2:] for key in re.findall(r"`(\w+)`", row.split("|")[1])}
    assert listed == {*Options.model_fields, "threads", "backend", "device"}
