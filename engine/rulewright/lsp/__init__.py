"""The language server.

Diagnostics come twice after an edit. `quick` checks the entries that changed, beside only what they name. Then
`whole` runs `check` itself in a process of its own, and its answer replaces the first.

Completion, hover and go-to-definition all ask one question, which `in_yaml` and `in_scripts` answer: what could
stand at the cursor? Completion offers all of it, and the other two pick the word that does stand there.
"""
