"""How code is compiled, and the records, numbers and random streams that compiled code uses."""
