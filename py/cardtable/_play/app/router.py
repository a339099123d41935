"""Which screen answers which route. This is the one module that knows every screen."""

from typing import assert_never

from cardtable._play.app import routes
from cardtable._play.app.core import App, Screen
from cardtable._play.app.device import Device
from cardtable._play.app.home import HomeScreen
from cardtable._play.app.namesakes import Namesakes
from cardtable._play.app.routes import Route
from cardtable._play.app.upkeep import ProgressDocument, Upkeep
from cardtable._play.store.save import Summary


def start(device: Device) -> App:
    """Return the app, at its home screen."""
    app = App(device, screen_for)
    app.service(Upkeep).load_progress = _load_progress
    app.service(Namesakes)
    return app


def _load_progress() -> ProgressDocument:
    from cardtable._play.path.progress import PROGRESS

    return PROGRESS


def _is_under_way(app: App, save_id: str) -> bool:
    """Whether this save's screen is sure to be the table."""
    game = app.library.summary(save_id)
    return isinstance(game, Summary) and game.to_move is not None and not game.is_challenge


def screen_for(app: App, route: Route) -> Screen | Route:
    """Return a route's screen. Imports are late, so that none waits for another's code."""
    match route:
        case routes.Home():
            return HomeScreen(app, route)
        case routes.SetUp():
            from cardtable._play.app.screens.setup import SetupScreen

            return SetupScreen(app, route)
        case routes.Rules():
            from cardtable._play.app.screens.rules import RulesScreen

            return RulesScreen(app, route)
        case routes.Games() | routes.DeletedGames():
            from cardtable._play.app.screens import games

            return games.screen_for(app, route)
        case routes.Game(save_id) if _is_under_way(app, save_id):  # the result needs far more code
            from cardtable._play.app.screens import table

            return table.screen_for(app, route)
        case routes.Game() | routes.Comparison() | routes.Podium():
            from cardtable._play.app.screens import game

            return game.screen_for(app, route)
        case routes.Review():
            from cardtable._play.app.screens import review

            return review.screen_for(app, route)
        case routes.Count():
            from cardtable._play.app.screens import count

            return count.screen_for(app, route)
        case routes.People() | routes.Corner() | routes.Records():
            from cardtable._play.app.screens import people

            return people.screen_for(app, route)
        case (
            routes.Path()
            | routes.Station()
            | routes.Reward()
            | routes.Stickers()
            | routes.Puzzles()
            | routes.Learn()
        ):
            from cardtable._play.app.screens import path

            return path.screen_for(app, route)
        case routes.Phones() | routes.Join() | routes.Seat():
            from cardtable._play.app.screens import phones

            return phones.screen_for(app, route)
    assert_never(route)
