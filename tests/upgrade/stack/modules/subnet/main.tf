variable "vpc" {}

resource "null_resource" "subnet" {
  triggers = { vpc = var.vpc }
}

output "id" {
  value = null_resource.subnet.id
}
