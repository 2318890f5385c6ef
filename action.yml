name: vwip schema gate
description: Validate vwipschema files, and fail on a change that would break programs already running.
inputs:
  paths:
    description: Schema files, or directories of them, one on each line.
    default: .
  interfaces:
    description: Directories of interface documents that are not among the paths, one on each line.
    default: ""
  against:
    description: >-
      Branches, tags, commits or patterns of tags that hold the old versions, one on each line. The default is a pull
      request's base branch, the commit before a push, or else the default branch.
    default: ""
  direction:
    description: Who must not break (both, old-readers or new-readers).
    default: both
  strict:
    description: Whether warnings fail too (true or false).
    default: "false"
  check-format:
    description: Whether a file that is not in the canonical layout fails (true or false).
    default: "false"
  vwip:
    description: An installed vwip to run. Without it the action builds its own, which needs a JDK 17 or later and Maven.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/cli/github-action"'
      # Inputs go through the environment, so that the shell never takes one for code.
      env:
        GATE_PATHS: ${{ inputs.paths }}
        GATE_INTERFACES: ${{ inputs.interfaces }}
        GATE_AGAINST: ${{ inputs.against }}
        GATE_DIRECTION: ${{ inputs.direction }}
        GATE_STRICT: ${{ inputs.strict }}
        GATE_CHECK_FORMAT: ${{ inputs.check-format }}
        GATE_VWIP: ${{ inputs.vwip }}
        GATE_BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        GATE_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
