"""Games on disk, rules that change under them, and what can be written out of them."""
