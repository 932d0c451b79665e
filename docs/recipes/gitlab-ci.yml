# Fails a merge request that changes the order in which Terraform creates or destroys resources.
# Copy into .gitlab-ci.yml.
#
# CI/CD variables, besides the credentials of your usual plan:
#   TFGRAPHDIFF_URL     where you host tfgraphdiff-linux-x86_64
#   TFGRAPHDIFF_SHA256  its checksum, from SHA256SUMS

ordering:
  stage: test
  image:
    name: hashicorp/terraform:1.15.5 # or any image with Terraform or OpenTofu, git and wget
    entrypoint: [""]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - |
      program=$(mktemp)
      wget -q -O "$program" "${TFGRAPHDIFF_URL:?}"
      echo "${TFGRAPHDIFF_SHA256:?}  $program" | sha256sum -c
      chmod +x "$program"
    # The commit of the target branch that this pipeline builds on. Only one of merged results has the first.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - |
      "$program" upgrade --base "$base" --also junit=ordering.xml --also html=ordering.html
  artifacts:
    when: always
    paths: [ordering.html]
    reports:
      junit: ordering.xml
