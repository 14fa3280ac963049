"""Prices, quantities, times, dates and addresses: found in Japanese and worked out by rule."""
