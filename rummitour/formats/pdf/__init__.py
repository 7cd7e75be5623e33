"""PDF documents, laid out by the typst files in templates/paper/."""
