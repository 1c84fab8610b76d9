"""A recorded match on the stage, with a timeline in place of the orders."""

from functools import partial

import arcade

from homeland_defense.content.rules import TICKS_PER_SECOND, ticks
from homeland_defense.replay.playback import OtherRules, Playback
from homeland_defense.ui.kit import Action, Box, Dialog, Ui
from homeland_defense.ui.match import messages, tower_panels, waves
from homeland_defense.ui.match.stage import Stage
from homeland_defense.ui.replay.timeline import SAMPLES, Timeline
from homeland_defense.ui.words import clock

SKIP_SECONDS = 5
CHECK_SECONDS, SEEK_SECONDS = 0.004, 0.2  # of work in one frame


class ReplayScreen(Stage):
    def __init__(
        self, playback: Playback, opponent_label: str, on_leave: Action, blind: bool = False
    ) -> None:
        super().__init__(playback.match, playback.advance, opponent_label, blind)
        self._playback, self._on_leave = playback, on_leave
        self.session.watching = True
        self._read_story()
        self._stopped = False  # since the replay was found to be altered
        self._wanted: int | None = None  # a drag asks for many ticks in a frame, and only the last is sought
        self.bind("skip_back", partial(self._skip, -1))
        self.bind("skip_on", partial(self._skip, 1))
        self.bind("next_wave", partial(self._to_wave, 1))
        self.bind("previous_wave", partial(self._to_wave, -1))
        self.bind("to_start", partial(self._go_to, 0))
        self.bind("to_end", partial(self._go_to, playback.ticks))
        self.bind("next_tower", self._next_tower)

    def _read_story(self) -> None:
        story, self._story_until = self._playback.story, self._playback.checked_until
        self._wave_ticks = [ticks(second) for second in story.wave_seconds]
        self._timeline = Timeline(story, self._playback.ticks / TICKS_PER_SECOND, self.match.level)

    def on_update(self, delta_time: float) -> None:
        playback = self._playback
        if self._stopped:
            return
        try:
            playback.check_on(CHECK_SECONDS)
            self._play(delta_time)
        except OtherRules as error:
            self._stopped = True
            self._on_leave()
            self.window.alert(Dialog("The replay was stopped", str(error)))
        news = playback.checked_until - self._story_until
        if news > playback.ticks / SAMPLES or (news and playback.checked):
            self._read_story()

    def _play(self, delta_time: float) -> None:
        session = self.session
        if self._wanted is None and self._playback.ended and not session.paused:
            self._wanted = 0  # play was pressed at the end
        if self._wanted is not None:
            before = self.match.tick
            if self._playback.seek(self._wanted, SEEK_SECONDS):
                self._wanted = None
            if self._wanted is None or self.match.tick != before:
                self.start_afresh()
        else:
            self.let_pass(delta_time, stopped=self.menu_open)
        session.paused |= self._playback.ended
        if session.tower is None:
            session.selected = None

    def draw_scene(self) -> None:
        self.aim()
        self.cursor.draw(None)
        self.draw_field()

    def compose(self, ui: Ui) -> None:
        layout, session = self.layout, self.session
        self.compose_words(ui)
        self._timeline.compose(ui, layout.strip, self.match.seconds, self._scrub, self._skip, self._on_leave)
        if session.tower and session.watched is None:
            tower_panels.tower_facts(
                ui, layout.inspector._replace(height=tower_panels.FACTS), session, session.tower
            )
        ui.part("wave", waves.panel, layout.wave, session, self._skip_button)
        self.compose_panels(ui)
        if self._wanted is not None and self._wanted > self._playback.checked_until:
            checked = clock(self._playback.checked_until / TICKS_PER_SECOND)
            messages.banner(ui, layout, f"Checked as far as {checked}…", 1)
        elif self.match.over:
            self.compose_verdict(ui, 1)
        elif self._playback.ended:
            messages.banner(ui, layout, "The recording ends here", 1)
        else:
            self.compose_news(ui)
            if session.paused:
                messages.paused(ui, self.corners[1], "Paused")
        if self.menu_open:
            self.compose_menu(ui, [{"Leave the replay": self._on_leave}])

    def _skip_button(self, ui: Ui, box: Box) -> None:
        ui.button("Skip to this wave", box, partial(self._to_wave, 1), size=14)

    def on_field_click(self, button: int) -> None:
        self.aim()
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.cursor.click(repeat=False)
        else:
            self.session.cancel()

    @property
    def _tick(self) -> int:
        return self.match.tick if self._wanted is None else self._wanted

    def _go_to(self, tick: int) -> None:
        self._wanted = min(max(0, tick), self._playback.ticks)

    def _scrub(self, share: float) -> None:
        self._go_to(round(share * self._playback.ticks))

    def _skip(self, way: int) -> None:
        self._go_to(self._tick + way * ticks(SKIP_SECONDS))

    def _to_wave(self, way: int) -> None:
        """Going back allows for the moments that have played since the last press."""
        if way > 0:
            self._go_to(
                min((at for at in self._wave_ticks if at > self._tick), default=self._playback.checked_until)
            )
        else:
            self._go_to(max((at for at in self._wave_ticks if at < self._tick - ticks(2)), default=0))

    def _next_tower(self) -> None:
        plots, selected = list(self.field.towers.standing), self.session.selected
        if plots:
            self.session.select(plots[(plots.index(selected) + 1) % len(plots) if selected in plots else 0])
