# A change to one file can break another, and so can deleting one. So these hooks take no file names, and always run.
- id: rulewright-check
  name: rulewright check
  description: Finds every mistake in the packs, campaigns and scenarios of this repository.
  entry: rulewright check
  language: python
  pass_filenames: false
  always_run: true

- id: rulewright-test
  name: rulewright test
  description: Plays the scenarios of this repository.
  entry: rulewright test
  language: python
  pass_filenames: false
  always_run: true
