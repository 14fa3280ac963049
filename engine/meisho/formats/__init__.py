"""Documents: their text out, and their translations back in."""
