# Fails a pull request that changes the order in which Terraform creates resources.
# Copy to .github/workflows/ordering.yml. docs/ci.md explains the files under ordering/.
#
# Repository variables:
#   TFGRAPHDIFF_DEB_URL     where you host the .deb that scripts/package builds
#   TFGRAPHDIFF_DEB_SHA256  its checksum

name: ordering

on: pull_request

permissions:
  contents: read

jobs:
  ordering:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
        working-directory: infra # the root module
    steps:
      - uses: actions/checkout@v4

      - name: Install tfgraphdiff
        working-directory: ${{ runner.temp }}
        env:
          URL: ${{ vars.TFGRAPHDIFF_DEB_URL }}
          SHA256: ${{ vars.TFGRAPHDIFF_DEB_SHA256 }}
        run: |
          curl --fail --silent --show-error --location --output tfgraphdiff.deb "${URL:?set TFGRAPHDIFF_DEB_URL}"
          echo "${SHA256:?set TFGRAPHDIFF_DEB_SHA256}  tfgraphdiff.deb" | sha256sum --check
          sudo apt-get update
          sudo apt-get install --yes ./tfgraphdiff.deb

      - name: Read the Terraform version
        id: terraform
        run: echo "version=$(cat .terraform-version)" >>"$GITHUB_OUTPUT"

      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_version: ${{ steps.terraform.outputs.version }}
          terraform_wrapper: false

      # Give this step the provider credentials of your usual plan. It needs none for the backend.
      - name: Plan from an empty state
        run: |
          printf 'terraform {\n  backend "local" {}\n}\n' >ordering_override.tf
          terraform init -input=false
          TF_LOG=TRACE TF_GRAPH_TRACE=1 TF_LOG_PATH="$RUNNER_TEMP/plan.log" terraform plan -input=false
          tfgraphdiff snapshot "$RUNNER_TEMP/plan.log" --output "$RUNNER_TEMP/plan.snapshot"

      - name: Compare with the committed snapshot
        working-directory: . # annotations need paths from the repository's root
        run: |
          compare() {
            tfgraphdiff infra/ordering/plan.snapshot "$RUNNER_TEMP/plan.snapshot" --require-phase apply \
              --rules infra/ordering/rules.yaml --baseline infra/ordering/baseline.json "$@"
          }
          # The last command gives the verdict.
          compare --format markdown >>"$GITHUB_STEP_SUMMARY" || true
          compare --format html --output "$RUNNER_TEMP/ordering.html" || true
          compare --format github

      # Never upload the log: it holds secrets.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ordering
          path: |
            ${{ runner.temp }}/ordering.html
            ${{ runner.temp }}/plan.snapshot
