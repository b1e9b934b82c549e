"""The pages in a browser: the table and the workbench. They need the `web` extra."""
