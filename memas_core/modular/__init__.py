"""Minds of several modules, for long tasks and continuous senses. See docs/method.md.

They keep their memes in the same store as the papers' mind, find them by the same competition, and live in the same
society. This folder holds only what they add, so that a task which uses the papers' mind compiles none of it.
"""
