"""The news, in the column beside the field so that it hides no raider. The plots that it names are marked."""

from dataclasses import dataclass

from arcade.types import Color

from homeland_defense.match.insights import Topic
from homeland_defense.match.news import LINES, Herald, News, breaking_news
from homeland_defense.ui.field import marks
from homeland_defense.ui.field.painter import AMBER, Plot
from homeland_defense.ui.kit import Box, Ui, theme
from homeland_defense.ui.kit.canvas import LINE_SPACING
from homeland_defense.ui.kit.lettering import wrapped
from homeland_defense.ui.match import widgets
from homeland_defense.ui.match.session import Session

NEWS_SECONDS = 10
HIDDEN_PACE = 0.4  # at which a line grows old while there is no room for it
SIZE, HEADING, GAP, MARGIN = 12, 29, 4, 11
LOOK_SECONDS = 0.4  # between two looks at the wave that is out
WAVES_UNTIL_REPEATED = 3  # before the same breaking news is told of the same plot


@dataclass
class _Shown:
    news: News
    breaking_in: int | None  # the wave whose figures it keeps up with
    seconds_left: float = NEWS_SECONDS
    hidden: bool = False


class NewsBoard:
    """It names teachers and captains, so a blind match has none."""

    def __init__(self, session: Session) -> None:
        self._session, self._match = session, session.match
        self.start_afresh()

    def start_afresh(self) -> None:
        self._herald, self._wait = Herald(self._match), 0.0
        self._shown: list[_Shown] = []
        self._said: dict[tuple[Topic | None, Plot | None], int] = {}  # the wave in which each last broke

    @property
    def lines(self) -> list[News]:
        return [shown.news for shown in self._shown if not shown.hidden]

    def advance(self, seconds: float, spare: bool) -> bool:
        """Call only while the match runs, so that the news waits out a pause.

        It looks for more in `spare` frames, and returns whether it did.
        """
        for shown in self._shown:
            shown.seconds_left -= seconds * (HIDDEN_PACE if shown.hidden else 1)
        self._shown = [shown for shown in self._shown if shown.seconds_left > 0]
        self._wait -= seconds
        if not spare:
            return False
        if lines := self._herald.news():
            for news in lines:
                # Once the next wave is out, the last one is news only for a lesson that has not been told.
                untold = news.topic is not None and (news.topic, news.plot) not in self._said
                if untold or self._session.field_is_clear or (news.topic is None and not self._shown):
                    self._show(_Shown(news, None))
        elif self._wait <= 0 and not self._session.field_is_clear:
            self._wait = LOOK_SECONDS
            for news in breaking_news(self._match):
                self._break(news)
        else:
            return False
        return True

    def _break(self, news: News) -> None:
        wave, subject = self._match.waves, (news.topic, news.plot)
        for shown in self._shown:
            if (shown.breaking_in, shown.news.topic) == (wave, news.topic):
                shown.news, self._said[subject] = news, wave
                return
        if wave - self._said.get(subject, -WAVES_UNTIL_REPEATED) >= WAVES_UNTIL_REPEATED:
            self._said[subject] = wave
            self._show(_Shown(news, wave))

    def _show(self, new: _Shown) -> None:
        """It takes the place of older news of the same plot, and of any that would say much the same."""
        plot, topic = new.news.plot, new.news.topic

        def is_outdated(old: _Shown) -> bool:
            same_plot = plot and old.news.plot == plot and old.seconds_left < NEWS_SECONDS
            return bool(same_plot) or (topic is not None and old.news.topic == topic)

        self._shown = [*(old for old in self._shown if not is_outdated(old)), new][-LINES:]

    def fit(self, room: Box) -> None:
        """Hide the lines that have no room. News of the wave that is out has the first claim."""
        left = room.height - HEADING
        for shown in sorted(self._shown, key=lambda shown: shown.breaking_in != self._match.waves):
            height = _height(shown.news, room)
            shown.hidden = height > left
            left -= 0 if shown.hidden else height

    @property
    def named(self) -> dict[Plot, Color]:
        feared = {news.feared: theme.VIOLET for news in self.lines if news.feared}
        return feared | {news.plot: theme.AMBER for news in self.lines if news.plot}

    def draw(self) -> None:
        for news in self.lines:
            if news.plot:
                marks.frame(self._session.field.painter, news.plot, AMBER)

    def compose(self, ui: Ui, room: Box) -> None:
        lines = self.lines
        panel = room._replace(height=HEADING + sum(_height(news, room) for news in lines) + GAP)
        ui.panel(panel)
        widgets.heading(ui, panel, "What changed", theme.AMBER)
        y = panel.y + HEADING
        for news in lines:
            height = _height(news, room)
            ui.rect(Box(panel.x + 5, y + 2, 2, height - GAP - 3), theme.AMBER)
            ui.paragraph(news.text, Box(panel.x + MARGIN + 2, y, room.width - 2 * MARGIN, height), SIZE)
            y += height


def _height(news: News, room: Box) -> float:
    return len(wrapped(news.text, room.width - 2 * MARGIN, SIZE)) * SIZE * LINE_SPACING + GAP
