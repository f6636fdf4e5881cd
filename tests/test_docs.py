import re
from pathlib import Path

import pytest

from huntui.store.settings import read_settings
from huntui.tui.hunt.actions import ACTIONS, GROUPS
from huntui.tui.keymap import Keymap

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_commands_in_the_readme_run(huntui):
    for line in examples("README.md", "sh")[1].splitlines():
        assert huntui(line.partition("#")[0].removeprefix("huntui"))


def test_the_python_example_holds():
    exec(examples("docs/commands.md", "python")[0])


@pytest.mark.parametrize("page", ["docs/app.md", "docs/sources.md", "docs/streaming.md"])
def test_the_example_settings_are_sound(page, tmp_path):
    for example in examples(page, "toml"):
        (tmp_path / "settings.toml").write_text(example, "utf-8")
        settings, problems = read_settings(tmp_path / "settings.toml")
        assert problems == Keymap(GROUPS, settings.keys).problems == []


def test_every_action_is_in_the_manual():
    manual = (ROOT / "docs" / "app.md").read_text("utf-8")
    assert [id for id in ACTIONS if f"`{id}`" not in manual and not id.startswith("tab_")] == []
