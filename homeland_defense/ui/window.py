"""The game's one window, and what its screens share."""

import arcade

from homeland_defense.ui.kit import Screen, Ui


class GameWindow(arcade.Window):
    def __init__(self) -> None:
        # Multisampling triples the frame time on software GL; edges are smoothed where they are drawn.
        super().__init__(1280, 720, "Homeland Defense", resizable=True, antialiasing=False)
        self.set_minimum_size(640, 360)
        self.ui = Ui(self)

    def on_close(self) -> None:
        if isinstance(self.current_view, Screen):
            self.current_view.on_close_request()
        else:
            self.close()
