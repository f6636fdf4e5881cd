"""Serves the phone's page, with no app."""

import sys
from argparse import Namespace

from msgspec.structs import replace
from rich.console import Console

from huntui.cli.options import tracking
from huntui.cli.output import print_json_line, print_typed, say
from huntui.cli.running.listen import Upkeep, show_told
from huntui.errors import InputError
from huntui.live.headless import Headless, Told
from huntui.live.news import Pressed, Warned
from huntui.live.source import SourceRow
from huntui.live.sources.phone.address import CODE_STYLE, code_lines, phone_key, renew_key
from huntui.live.sources.phone.source import PhoneSource, serving_at
from huntui.live.sources.registry import PHONE
from huntui.store.settings import LAST_PORT


def phone(args: Namespace) -> None:
    if not 0 <= (args.port or 0) <= LAST_PORT:
        raise InputError(f"A port is from 0 to {LAST_PORT}, not {args.port}.")
    with tracking() as tracker:
        given = {
            name: value for name in ("host", "port") if (value := vars(args)[name]) is not None
        }
        setting, paths = replace(tracker.store.settings.phone, **given), tracker.store.paths
        if args.renew:
            renew_key(paths)
        row = SourceRow(PHONE.name, lambda setup, _: PhoneSource(setting, setup, runs_once=True))
        hub, upkeep, printed = Headless(tracker, [row]), Upkeep(tracker), None

        def show(told: Told) -> None:
            if isinstance(told, Warned) and told.is_failure:
                raise InputError(told.words)
            if not (args.json and isinstance(told, Pressed)):
                show_told(tracker, args, told)

        def each_turn() -> None:
            nonlocal printed
            if (address := serving_at(hub.runner)) and address != printed:
                printed = address
                _print_address(args, address.url(phone_key(paths)))
            upkeep.do()

        hub.run(show, each_turn=each_turn)


def _print_address(args: Namespace, url: str) -> None:
    if args.json:
        return print_json_line({"url": url})
    code = "\n".join(code_lines(url))
    if sys.stdout.isatty():
        Console().print(code, style=CODE_STYLE, soft_wrap=True)
    else:
        print_typed(code)
    say(url)
    return say("Open it on a phone on the same network. Press ctrl+c to stop.")
