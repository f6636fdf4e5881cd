from pathlib import Path

WISHES = Path(__file__).with_name("samples") / "uigf-4.json"
STANDING = "Servers keep only recent pulls"


def test_a_standing_assumption_is_given_once_and_apart_from_the_warnings(huntui):
    huntui("new", huntui.json("import --dry-run", WISHES)["hunts"][0]["name"])
    first, second = (" ".join(huntui("import", WISHES).split()) for _ in range(2))
    assert first.count(STANDING) == 1 and f"- {STANDING}" not in first
    assert STANDING not in second
    assert "- Hunts that share a name" in first
    assumed = huntui.json("import", WISHES)["assumed"]
    assert any(each.startswith(STANDING) for each in assumed)
