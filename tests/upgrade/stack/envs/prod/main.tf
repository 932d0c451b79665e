# Valid from Terraform 0.12 on. `release` has no default, so no plan succeeds unless its value gets through.
variable "release" {}

module "network" {
  source  = "../../modules/network"
  release = var.release
}

resource "null_resource" "database" {
  triggers = {
    subnet = module.network.subnet
    schema = file("../../schema.sql")
  }
}

resource "null_resource" "migration" {
  triggers   = { release = var.release }
  depends_on = [null_resource.database]
}

resource "null_resource" "backup" {
  lifecycle {
    prevent_destroy = true
  }
}
