"""The screens that others open by name, so that none has to import another.

`screen.open("opponent", level)` shows `OpponentScreen(screen, level)`: each is given the screen that it leads back
to, and then its own arguments. To add a screen, add its line here.
"""

from collections.abc import Callable

from homeland_defense.ui.brains.barracks import BarracksScreen
from homeland_defense.ui.brains.dossier import DossierScreen, rival_page
from homeland_defense.ui.brains.training import TrainingScreen
from homeland_defense.ui.history.screen import HistoryScreen, importing
from homeland_defense.ui.launch.loading import LoadingScreen, continuing, watching
from homeland_defense.ui.menus.bestiary import BestiaryScreen
from homeland_defense.ui.menus.challenge import ChallengeScreen
from homeland_defense.ui.menus.key_settings import KeysScreen
from homeland_defense.ui.menus.levels import LevelsScreen
from homeland_defense.ui.menus.opponent import OpponentScreen
from homeland_defense.ui.menus.perks import PerksScreen
from homeland_defense.ui.menus.settings import SettingsScreen
from homeland_defense.ui.menus.war import WarScreen
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.study.lobby import LobbyScreen
from homeland_defense.ui.study.notice import NoticeScreen
from homeland_defense.ui.study.results import ResultsScreen
from homeland_defense.ui.study.studies import StudiesScreen

SCREENS: dict[str, Callable[..., Screen]] = {
    "war": WarScreen,
    "perks": PerksScreen,
    "challenge": ChallengeScreen,
    "levels": LevelsScreen,
    "opponent": OpponentScreen,
    "bestiary": BestiaryScreen,
    "settings": SettingsScreen,
    "keys": KeysScreen,
    "new match": LoadingScreen,
    "continue match": continuing,
    "watch replay": watching,
    "history": HistoryScreen,
    "import replay": importing,
    "barracks": BarracksScreen,
    "dossier": DossierScreen,
    "rival": rival_page,
    "training": TrainingScreen,
    "study": StudiesScreen,
    "study lobby": LobbyScreen,
    "study notice": NoticeScreen,
    "results": ResultsScreen,
}
