"""Where the sample is."""

from meisho_resources import ROOT

SAMPLE_TEXT = ROOT / "sample" / "pamphlet.docx"
SAMPLE_GLOSSARY = ROOT / "sample" / "glossary.csv"
