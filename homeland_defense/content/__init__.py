"""What the game is made of, as checked data: levels, raider kinds, towers and rule sets. It needs no kernel."""
