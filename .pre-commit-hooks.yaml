# The hooks take directories, and always run: pre-commit lists neither a deleted schema nor one that includes a changed
# file. cli/vwip builds the tool on its first run.
- id: vwip-validate
  name: Validate schemas
  entry: cli/vwip schema validate
  args: [.]
  language: script
  pass_filenames: false
  always_run: true
- id: vwip-compat
  name: Check schema compatibility
  entry: cli/vwip schema compat
  args: [--against, main, .]
  language: script
  pass_filenames: false
  always_run: true
- id: vwip-format
  name: Format schemas
  entry: cli/vwip schema format
  args: [.]
  language: script
  pass_filenames: false
  always_run: true
