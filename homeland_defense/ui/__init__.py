"""The window: input becomes commands, events become pictures and sound."""

import pyglet

from homeland_defense.errors import GameError


class NoWindow(GameError):
    def __init__(self, cause: Exception) -> None:
        super().__init__(
            f"Cannot open a window: {str(cause).strip().rstrip('.') or type(cause).__name__}.\n"
            "Playing needs a display and OpenGL 3.3. Start it from a desktop, and install or update the graphics "
            "driver (on Debian or Ubuntu: libgl1, libegl1, libgl1-mesa-dri and fontconfig).\n"
            "`train`, `evaluate` and `experiment` need neither."
        )


pyglet.options.debug_gl = False  # or every OpenGL call is followed by another, which asks for errors
try:
    import arcade  # noqa: F401
except ImportError as error:  # a library of the system is missing
    raise NoWindow(error) from None
