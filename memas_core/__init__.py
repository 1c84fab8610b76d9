"""Memetic multi-agent learning: TD-FALCON minds that imitate each other."""
