from simgen.cli.arguments import parse_value


def test_a_mapping_needs_no_space_after_its_colons():
    found = parse_value("{weeks:26,market:{base:grocer},agent:my:Agent,memo: null}", dict[str, object], "env")
    assert found == {"weeks": 26, "market": {"base": "grocer"}, "agent": "my:Agent", "memo": None}
