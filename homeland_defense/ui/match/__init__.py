"""The match screen: input becomes commands, and the match becomes pictures, words and sound."""
