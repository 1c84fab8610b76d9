"""A person's match, from its lineup to what is stored of it."""
