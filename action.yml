name: tfgraphdiff
description: Fails a pull request that changes the order in which Terraform creates or destroys resources

inputs:
  stacks:
    description: Stacks, or directories to search, as paths or shell patterns. By default, the whole repository.
  mock:
    description: Plan with invented values, and so with no credentials, state or cloud
    default: "false"
  url:
    description: Where the static program is hosted. Leave it out if tfgraphdiff is on the PATH.
  sha256:
    description: The checksum of the program at `url`
  base:
    description: The branch to compare with, at the commit that it shares with the checkout
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  arguments:
    description: More arguments for `tfgraphdiff upgrade`, one a line

outputs:
  reports:
    description: The directory that holds report.html, report.json, report.md and report.sarif
    value: ${{ steps.compare.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Install tfgraphdiff
      if: inputs.url != ''
      shell: bash
      env:
        URL: ${{ inputs.url }}
        SHA256: ${{ inputs.sha256 }}
      run: |
        bin=$(mktemp -d -p "$RUNNER_TEMP")
        curl --fail --silent --show-error --location --retry 3 --output "$bin/tfgraphdiff" "$URL"
        echo "${SHA256:?give the sha256 input with url}  $bin/tfgraphdiff" | sha256sum --check
        chmod +x "$bin/tfgraphdiff"
        echo "$bin" >>"$GITHUB_PATH"

    - name: Compare the ordering
      id: compare
      shell: bash
      env:
        STACKS: ${{ inputs.stacks }}
        MOCK: ${{ inputs.mock }}
        BASE: ${{ inputs.base }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        # Against the base's tip, what it has gained since the two parted would look like a loss.
        if ! git merge-base HEAD "$BASE" >/dev/null; then
          echo "::error::No commit is shared with the base. Give actions/checkout 'fetch-depth: 0'."
          exit 2
        fi
        mapfile -t more < <(grep . <<<"$ARGUMENTS")
        reports=$(mktemp -d -p "$RUNNER_TEMP")
        echo "reports=$reports" >>"$GITHUB_OUTPUT"

        status=0
        # shellcheck disable=SC2086 # The stacks are words and patterns.
        tfgraphdiff upgrade $STACKS --base "$BASE" --mock="$MOCK" --format github \
          --also "markdown=$reports/report.md" --also "html=$reports/report.html" \
          --also "json=$reports/report.json" --also "sarif=$reports/report.sarif" \
          "${more[@]}" || status=$?
        [[ ! -f $reports/report.md ]] || cat "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
        exit $status
