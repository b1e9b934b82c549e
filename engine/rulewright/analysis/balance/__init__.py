"""What each entry that a character can hold is worth in a fight.

`arena` finds the fights and the entries, `bouts` plays one fight sensibly, `weighing` compares many with and without
an entry, and `ranking` sets the entries side by side.
"""
