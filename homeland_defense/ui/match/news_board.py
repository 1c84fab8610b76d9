"""The news in the corner of the field, each line with a numbered marker on the place that it tells of."""

from dataclasses import dataclass

from homeland_defense.match.insights import Topic
from homeland_defense.match.news import LINES, Herald, News, breaking_news
from homeland_defense.ui.field import marks
from homeland_defense.ui.field.painter import AMBER, Plot, centre
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.match import messages, widgets
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.session import Session

NEWS_SECONDS = 10
LOOK_SECONDS = 0.4  # between two looks at the wave that is out
WAVES_UNTIL_REPEATED = 3  # before the same breaking news is told of the same plot


@dataclass
class _Shown:
    news: News
    breaking_in: int | None  # the wave whose figures it keeps up with
    seconds_left: float = NEWS_SECONDS


class NewsBoard:
    """It names teachers and captains, so a blind match has none."""

    def __init__(self, session: Session) -> None:
        self._session, self._match = session, session.match
        self.start_afresh()

    def start_afresh(self) -> None:
        self._herald, self._wait = Herald(self._match), 0.0
        self._shown: list[_Shown] = []
        self._spare: bool | None = None
        self._said: dict[tuple[Topic | None, Plot | None], int] = {}  # the wave in which each last broke

    @property
    def lines(self) -> list[News]:
        return [shown.news for shown in self._shown]

    def advance(self, seconds: float, spare: bool) -> None:
        """Call only while the match runs, so that the news waits out a pause. It looks for more in `spare` frames."""
        for shown in self._shown:
            shown.seconds_left -= seconds
        self._shown = [shown for shown in self._shown if shown.seconds_left > 0]
        self._wait -= seconds
        if not spare:
            return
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
        """It takes the place of older news of the same plot."""
        plot = new.news.plot
        others = [
            old
            for old in self._shown
            if not plot or old.news.plot != plot or old.seconds_left == NEWS_SECONDS
        ]
        self._spare = self._spare if self._shown else None
        self._shown = [*others, new][-LINES:]

    def is_in_spare(self, layout: Layout) -> bool:
        """As it appears, it takes the corner in which it hides fewer raiders."""
        if self._spare is None and self._shown:
            raiders = self._session.field.raiders
            self._spare = layout.prefers_spare(raiders.x[raiders.afield], raiders.y[raiders.afield])
        return bool(self._spare and self._shown)

    def draw(self) -> None:
        for news in self.lines:
            if news.plot:
                marks.frame(self._session.field.painter, news.plot, AMBER)

    def compose_markers(self, ui: Ui, layout: Layout) -> None:
        for number, news in enumerate(self.lines, 1):
            if news.plot:
                x, up = layout.projection.to_screen(*centre(news.plot))
                _marker(ui, number, round(x) - 20 * (number == 1), round(layout.screen.height - up) + 12)

    def compose(self, ui: Ui, corner: Box) -> None:
        lines = self.lines
        tops = messages.news(ui, corner, "What changed", [news.text for news in lines], indent=24)
        for number, (news, top) in enumerate(zip(lines, tops, strict=True), 1):
            if news.plot:
                _marker(ui, number, corner.x + widgets.PAD + 8, top + 10)
            else:
                ui.circle(corner.x + widgets.PAD + 8, top + 9, 2.5, theme.MUTED)


def _marker(ui: Ui, number: int, x: float, y: float) -> None:
    ui.circle(x, y, 10, theme.AMBER, theme.PANEL, 1.5)
    ui.text(str(number), x, y, 12, theme.PANEL, Face.HEAVY, "center")
