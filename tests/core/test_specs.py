from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field, ValidationError

from simgen.core.errors import InputError
from simgen.core.specs import Document, Spec


class Ball(Spec):
    shape: Literal["ball"] = "ball"
    mass: float = Field(1.0, gt=0)


class Brick(Spec):
    shape: Literal["brick"] = "brick"
    size: tuple[float, float, float] = (1, 1, 1)


class Shelf(Document):
    format: Literal["simgen.shelf/2"] = "simgen.shelf/2"
    name: str
    lit: bool = False
    height: float = 1.0
    things: tuple[Annotated[Ball | Brick, Field(discriminator="shape")], ...] = ()


def test_a_saved_file_is_tidy_and_loads_as_it_was(tmp_path):
    shelf = Shelf(name="étagère", things=(Ball(), Brick(size=(1, 2, 3))))
    shelf.save(tmp_path / "new" / "shelf.yaml")
    assert (tmp_path / "new" / "shelf.yaml").read_text(encoding="utf-8").splitlines() == [
        "format: simgen.shelf/2",
        "name: étagère",
        "things:",
        "  - {shape: ball}",
        "  - {shape: brick, size: [1.0, 2.0, 3.0]}",
    ]
    assert Shelf.load(tmp_path / "new" / "shelf.yaml") == shelf


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    st.text() | st.sampled_from(["on", "1e-3", "null", "010", "09", "<<", "~", "a\x85b"]),
    st.floats(allow_nan=False, allow_infinity=False),
)
def test_any_text_and_number_survive_a_round_trip(name, height):
    shelf = Shelf(name=name, height=height)
    assert Shelf.from_yaml(shelf.to_yaml()) == shelf


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_load_as_people_save_them(tmp_path, encoding):
    (tmp_path / "s.yaml").write_bytes("# é\r\nname: on\r\nlit: yes\r\nheight: 1e-3\r\n".encode(encoding))
    assert Shelf.load(tmp_path / "s.yaml") == Shelf(name="on", lit=True, height=0.001)


@pytest.mark.parametrize(
    "text",
    [
        '{\n\t"name" :\t"a",\n\t"things" : \n\t[\n\t\t{"shape": "ball", "mass": 2\n\t\t}\n\t]\n}\n',
        "name:\ta\t# a comment\n\t\n\t# another\nthings: [{shape: ball,\tmass: 2}]\t\n",
    ],
)
def test_a_tab_that_indents_no_block_is_a_space(text):
    assert Shelf.from_yaml(text) == Shelf(name="a", things=(Ball(mass=2),))


def test_a_listed_word_may_be_in_any_letter_case_and_other_text_is_left_alone():
    class Order(Spec):
        finish: Literal["matt", "RAL"] | None
        sides: Annotated[tuple[Literal["left", "right"], ...], Field(max_length=2)]
        label: Literal["none"] | str

    given = {"finish": "ral", "sides": ["Left", "RIGHT"], "label": "NONE"}
    assert dict(Order.parse(given)) == {"finish": "RAL", "sides": ("left", "right"), "label": "NONE"}


def test_anchors_and_merges_work():
    shelf = Shelf.from_yaml("name: a\nthings: [&b {shape: ball, mass: 2}, *b, {<<: *b, mass: 3}]")
    assert [thing.mass for thing in shelf.things] == [2, 2, 3]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
DEEP_BY_ALIAS = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 40))
FAULTS = {
    "Unknown key 'hieght'. Did you mean 'height'?": "name: a\nhieght: 2",
    "things[0].mass: Should be greater than 0, not -1": "name: a\nthings: [{shape: ball, mass: -1}]",
    "height: Should be a finite number": "name: a\nheight: .nan",
    "name: This is required": "lit: true",
    "has 2 faults": "lit: maybe",
    "is empty": "",
    "should hold keys and values": "- a",
    "Upgrade simgen": "format: simgen.shelf/3\nnew_key: 1",
    "is a robot file": "format: simgen.robot/1",
    "unknown format": "format: [1]",
    "line 2: the key 'name' appears twice": "name: a\nname: b",
    "tags such as": "name: !!python/object/apply:builtins.str [a]",
    "no finished anchor": "name: &a [*a]",
    "more than 100,000 values": BOMB,
    "more than 32 levels": "name: " + "[" * 5000,
    "nested more than": DEEP_BY_ALIAS,
    "larger than 1 MiB": "#" * 2**21,
    "spaces, not tabs": "things:\n\t- a",
    "Delete the lines of ```": "```yaml\nname: a\n```",
    "line 2: mapping values are not allowed here. It has a no-break": "name:\xa0a\nlit: true",
    "text that has a colon": "name: shelf: top",
    "Windows path in single quotes": r'name: "C:\Users\me"',
    "name: Should be text, and 2024 is not read as that. Put it in quotes": "name: 2024",
    "UTF-16 with a BOM": "name: a".encode("utf-16-le").decode(),
    "not YAML text": "name: \0",
    "a key must be a plain name": "[a]: b",
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_bad_file_is_named_with_its_fault(tmp_path, message):
    (tmp_path / "bad.yaml").write_text(FAULTS[message], "utf-8")
    with pytest.raises(InputError) as caught:
        Shelf.load(tmp_path / "bad.yaml")
    assert "bad.yaml" in str(caught.value)
    assert message in str(caught.value)


def test_a_missing_or_binary_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        Shelf.load(tmp_path / "none.yaml")
    (tmp_path / "image.yaml").write_bytes(b"\x89PNG")
    with pytest.raises(InputError, match="not UTF-8"):
        Shelf.load(tmp_path / "image.yaml")


def test_a_spec_changes_only_by_a_validated_copy():
    ball = Ball(mass=2)
    assert ball.replace(mass=3) == Ball(mass=3)
    with pytest.raises(InputError, match="mass"):
        ball.replace(mass=0)
    with pytest.raises(ValidationError, match="frozen"):
        ball.mass = 3
