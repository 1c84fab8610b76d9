"""The battlefield as a picture: projection, scenery, pieces and effects."""
