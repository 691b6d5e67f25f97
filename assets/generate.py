"""Draws the demos' art. `generate.py [DEMO]...` writes DEMO.png and its C tables here."""
import importlib
import sys
from pathlib import Path

for name in sys.argv[1:] or ("bullets", "town", "panels"):
    importlib.import_module(f"art.{name}").draw().save(Path(__file__).parent, name)
