"""The workbench: a page that follows a pack's files, for its author alone."""
