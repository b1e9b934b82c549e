import gc

from hypothesis import settings

# As the command does: linking makes many objects that all stay alive, so frequent collections find nothing.
gc.set_threshold(200_000, 20)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
