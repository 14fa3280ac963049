"""Word, PowerPoint and Excel files, translated by patching their XML and copying the rest."""
