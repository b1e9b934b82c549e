"""One module for each command. It holds a click command called `command`."""
