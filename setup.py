"""Packages are discovered here, since pyproject.toml cannot both discover some and graft others on."""

from setuptools import find_packages, setup

GRAFTED = {"homeland_defense.assets": "assets", "homeland_defense.levels": "levels"}

setup(packages=[*find_packages(include=["homeland_defense*", "memas_core*"]), *GRAFTED], package_dir=GRAFTED)
