"""Measuring the methods against a human's translations."""
