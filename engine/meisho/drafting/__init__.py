"""A segment's way from Japanese to a draft that obeys the glossary."""
