"""Data that ships with Meisho."""

from pathlib import Path

ROOT = Path(__file__).parent
