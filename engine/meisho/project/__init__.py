"""The translator's work: projects and the translation memory. Start at `meisho.project.project`."""
