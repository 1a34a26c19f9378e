name: Floor
description: Runs a Floor command, writes its report to the job summary, and fails if the verdict is bad.
branding:
  icon: bar-chart-2
  color: gray-dark

inputs:
  args:
    description: >-
      What follows `floor`, such as `audit data/questions.csv` or `compare logs --baseline main`.
      Spaces and line breaks part the arguments, and quotes keep one together. No shell reads it.
    required: true
  working-directory:
    description: The folder that paths start from.
    default: .

outputs:
  exit-code:
    description: 0 for a good verdict, 1 for a bad one, 2 for bad input or usage, 3 for a bug.
    value: ${{ steps.floor.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: floor
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FLOOR_ARGS: ${{ inputs.args }}
      run: node "$GITHUB_ACTION_PATH/tooling/scripts/action.js"
