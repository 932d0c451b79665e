# Fails a merge request that changes the order in which Terraform creates resources.
# Copy into .gitlab-ci.yml. docs/ci.md explains the files under ordering/.
#
# CI/CD variables, besides the provider credentials of your usual plan:
#   TFGRAPHDIFF_DEB_URL     where you host the .deb that scripts/package builds
#   TFGRAPHDIFF_DEB_SHA256  its checksum

ordering:
  stage: test
  image: debian:stable-slim # no older than the system that built the .deb
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    ROOT_MODULE: infra
  before_script:
    - apt-get update
    - apt-get install --yes --no-install-recommends ca-certificates curl git unzip
    - |
      curl --fail --silent --show-error --location --output /tmp/tfgraphdiff.deb "${TFGRAPHDIFF_DEB_URL:?}"
      echo "${TFGRAPHDIFF_DEB_SHA256:?}  /tmp/tfgraphdiff.deb" | sha256sum --check
      apt-get install --yes /tmp/tfgraphdiff.deb
    - |
      version=$(cat "$ROOT_MODULE/.terraform-version")
      curl --fail --silent --show-error --location --output /tmp/terraform.zip \
        "https://releases.hashicorp.com/terraform/$version/terraform_${version}_linux_$(dpkg --print-architecture).zip"
      unzip /tmp/terraform.zip terraform -d /usr/local/bin
  script:
    - cd "$ROOT_MODULE"
    # Plan from an empty state. The log holds secrets, so it stays out of the artifacts.
    - |
      printf 'terraform {\n  backend "local" {}\n}\n' >ordering_override.tf
      terraform init -input=false
      TF_LOG=TRACE TF_GRAPH_TRACE=1 TF_LOG_PATH=/tmp/plan.log terraform plan -input=false
      tfgraphdiff snapshot /tmp/plan.log --output "$CI_PROJECT_DIR/plan.snapshot"
    # The last command gives the verdict.
    - |
      compare() {
        tfgraphdiff ordering/plan.snapshot "$CI_PROJECT_DIR/plan.snapshot" --require-phase apply \
          --rules ordering/rules.yaml --baseline ordering/baseline.json "$@"
      }
      compare --format junit --output "$CI_PROJECT_DIR/ordering.xml" || true
      compare --format html --output "$CI_PROJECT_DIR/ordering.html" || true
      compare
  artifacts:
    when: always
    paths: [ordering.html, plan.snapshot]
    reports:
      junit: ordering.xml
