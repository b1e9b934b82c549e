"""The pages in a browser: the table and the studio. Their servers need the `web` extra."""
