"""The menus that lead to a match, with the bestiary and the settings."""
