# Fails a pull request that changes the order in which Terraform creates or destroys resources.
# Copy to .github/workflows/ordering.yml, and tfgraphdiff's action.yml to .github/actions/tfgraphdiff/.
#
# Repository variables:
#   TFGRAPHDIFF_URL     where you host tfgraphdiff-linux-x86_64
#   TFGRAPHDIFF_SHA256  its checksum, from SHA256SUMS

name: ordering

on: pull_request

permissions:
  contents: read

jobs:
  ordering:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0

      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_version: 1.15.5
          terraform_wrapper: false

      # Give this step the credentials of your usual plan. It only reads the state.
      # Or give it `mock: true`, and none.
      - uses: ./.github/actions/tfgraphdiff
        id: ordering
        with:
          url: ${{ vars.TFGRAPHDIFF_URL }}
          sha256: ${{ vars.TFGRAPHDIFF_SHA256 }}

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.ordering.outputs.reports }}
        with:
          name: ordering
          path: ${{ steps.ordering.outputs.reports }}
