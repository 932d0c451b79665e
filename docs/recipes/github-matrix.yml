# One job for each stack that a pull request affects, so that each can have its own credentials.
# The runners must have tfgraphdiff and Terraform on their PATH.

name: ordering by stack

on: pull_request

permissions:
  contents: read

env:
  BASE: origin/${{ github.base_ref }}

jobs:
  find:
    runs-on: self-hosted
    outputs:
      stacks: ${{ steps.find.outputs.stacks }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - id: find
        shell: bash
        run: |
          stacks=$(tfgraphdiff stacks --base "$BASE" --format json | jq -c '[.stacks[] | select(.affected) | .stack]')
          echo "stacks=$stacks" >>"$GITHUB_OUTPUT"

  compare:
    needs: find
    if: needs.find.outputs.stacks != '[]'
    runs-on: self-hosted
    strategy:
      fail-fast: false
      matrix:
        stack: ${{ fromJSON(needs.find.outputs.stacks) }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - env:
          STACK: ${{ matrix.stack }}
        run: tfgraphdiff upgrade --base "$BASE" --stack "$STACK" --format github
