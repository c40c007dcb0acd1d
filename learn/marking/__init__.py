"""Marks a class's hand-ins. scripts/mark runs it, and docs/marking.md describes it."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
