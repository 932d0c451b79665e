variable "release" {}

resource "null_resource" "vpc" {
  # A module that is reached by another path than before would be replaced.
  triggers = {
    release = var.release
    path    = path.module
  }
}

module "subnet" {
  source = "../subnet"
  vpc    = null_resource.vpc.id
}

output "subnet" {
  value = module.subnet.id
}
