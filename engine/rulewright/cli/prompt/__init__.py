"""The prompt: a game played by a whole table at one keyboard."""
