"""Bilingual files for reviewers and for other translation tools."""
