"""The language server, and the services that it shares with the studio's editor. Only `server` needs pygls.

Diagnostics come twice after an edit. `incremental_check` checks the entries that changed, beside only what they name.
Then `full_check` runs `check` itself in a process of its own, and its answer replaces the first.

Completion, hover and go-to-definition all ask one question, which `yaml_symbols` and `script_symbols` answer: what
could stand at the cursor? Completion offers all of it, and the other two pick the word that does stand there.
`fixes` turns a diagnostic's help into an edit.
"""
