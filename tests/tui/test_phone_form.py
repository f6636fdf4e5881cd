from huntui.live.sources.phone.address import code_lines
from huntui.live.sources.phone.source import serving_at
from huntui.store.files import Paths
from huntui.store.sources.secrets import read_secret


async def test_the_code_shows_whole_and_only_when_asked_for(app, home):
    home.mkdir()
    (home / "settings.toml").write_text("[phone]\nhost = '127.0.0.1'\nport = 0", "utf-8")
    async with app() as hunter:
        session = hunter.app.session
        await hunter.press("A")
        await hunter.click("Phone")
        await hunter.sees("Now: off")
        await hunter.click("Show code  ")
        await hunter.sees("http://127.0.0.1:")
        key = read_secret(Paths(home), "phone_key")
        url = serving_at(session.runner).url(key)
        await hunter.sees(url, *code_lines(url), "Hide")

        await hunter.press("escape")
        await hunter.sees("Now: waiting for a phone")
        assert key not in hunter.text
        await hunter.click("Renew key")
        assert read_secret(Paths(home), "phone_key") not in ("", key)

        await hunter.go_to("Phone page")
        await hunter.press("left enter")
        assert not session.store.settings.phone.on and not serving_at(session.runner)
