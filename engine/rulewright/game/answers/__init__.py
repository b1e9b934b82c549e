"""What comes into an action: a line and its values, the answers to questions, and chance."""
