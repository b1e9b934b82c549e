"""The studio: one page, in `static/`, and one request handler, which runs behind a local server or in a web worker."""
