"""Commands that need no hunt."""

from argparse import Namespace

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Odds, Recipe
from huntui.cli.options import recipe_of, state_of
from huntui.cli.output import print_json, print_report, warn
from huntui.errors import InputError
from huntui.exchange.audit_input import runs_to_audit
from huntui.exchange.saving import save_file
from huntui.stats.model.state import State, typed_state
from huntui.store.files import Paths, data_folder


def odds(args: Namespace) -> None:
    asked = _asked(args)
    from huntui.reports.odds import odds_report

    print_report(args, odds_report(*asked, 1 if args.k is None else args.k, args.n))


def simulate(args: Namespace) -> None:
    asked = _asked(args)
    if args.plot and args.plot.suffix.lower() != ".svg":
        raise InputError(f'The plot is an SVG, so "{args.plot}" should end in .svg.')
    from huntui.reports.render.svg import as_svg
    from huntui.reports.simulate import simulation_report

    report = simulation_report(*asked, args.draws, args.trials, args.seed)
    if args.plot:
        # Scripts draw the same plot again and again.
        save_file(args.plot, as_svg(report).encode(), overwrite=True)
    print_report(args, report)


def audit(args: Namespace) -> None:
    asked, runs = _asked(args), runs_to_audit(args.file, args.n, args.k)
    from huntui.reports.audit import audit_report

    print_report(args, audit_report(*asked, runs, args.factor))


def games(args: Namespace) -> None:
    from huntui.reports.games import game_report, games_data, games_report

    catalog = _catalog()
    name = (args.game or "").partition("/")[0].lower()
    shown = {name: catalog.game(name)} if name else catalog.games()
    for problem in [] if name else catalog.problems():
        warn(problem)
    if args.json:
        print_json(games_data(catalog, shown))
    else:
        print_report(args, game_report(catalog, name, shown[name]) if name else games_report(shown))


def _catalog() -> Catalog:
    return Catalog(Paths(data_folder()).games)


def _asked(args: Namespace) -> tuple[Odds, State]:
    recipe, catalog = recipe_of(args), _catalog()
    if recipe == Recipe():
        raise InputError("Say which odds: --rate 1/4096, --preset sv/wild or --deck 9/47.")
    odds = catalog.odds(recipe)
    state = typed_state(odds.rule, state_of(args))
    for note in catalog.notes(recipe):
        warn(note)
    return odds, state
