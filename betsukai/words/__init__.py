"""The words of books and pages, and a gettext catalogue for each language."""
