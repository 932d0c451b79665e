# Known races of AWS: orders that the cloud needs, and that no reference expresses.

rules:
  - name: an EKS node group waits for its role's policies
    edge:
      from: "**.aws_eks_node_group.*"
      to:
        - "**.aws_iam_role_policy_attachment.*"
        - "**.aws_iam_role_policy.*"
        - "**.aws_iam_policy_attachment.*"
      sharing: ["**.aws_iam_role.*"]
      any: true
    severity: warning
    optional: true
    reason: >-
      nodes without the role's rights cannot join the cluster, and a destroy that strips the role
      first leaves instances and network interfaces behind

  - name: an EKS cluster waits for its role's policies
    edge:
      from: "**.aws_eks_cluster.*"
      to:
        - "**.aws_iam_role_policy_attachment.*"
        - "**.aws_iam_role_policy.*"
        - "**.aws_iam_policy_attachment.*"
      sharing: ["**.aws_iam_role.*"]
      any: true
    severity: warning
    optional: true
    reason: >-
      once the role is stripped, EKS cannot delete the security groups that it made, and they keep
      the VPC from going

  - name: a Batch compute environment waits for its role's policies
    edge:
      from: "**.aws_batch_compute_environment.*"
      to:
        - "**.aws_iam_role_policy_attachment.*"
        - "**.aws_iam_role_policy.*"
        - "**.aws_iam_policy_attachment.*"
      sharing: ["**.aws_iam_role.*"]
    optional: true
    reason: it stays in DELETING if its service role loses its rights first

  - name: an ECS service waits for its role's policies
    edge:
      from:
        - "**.aws_ecs_service.*"
        - "**.aws_ecs_express_gateway_service.*"
      to:
        - "**.aws_iam_role_policy_attachment.*"
        - "**.aws_iam_role_policy.*"
        - "**.aws_iam_policy_attachment.*"
      sharing: ["**.aws_iam_role.*"]
      any: true
    severity: warning
    optional: true
    reason: it stays in DRAINING if its role loses its rights first

  - name: an ECS service waits for a listener of its target group
    edge:
      from: "**.aws_ecs_service.*"
      to:
        - "**.aws_lb_listener.*"
        - "**.aws_alb_listener.*"
        - "**.aws_lb_listener_rule.*"
        - "**.aws_alb_listener_rule.*"
      sharing: [["**.aws_lb_target_group.*", "**.aws_alb_target_group.*"]]
      any: true
    severity: warning
    optional: true
    reason: ECS refuses a target group that no load balancer uses yet

  - name: a NAT gateway waits for its VPC's internet gateway
    edge:
      from: "**.aws_nat_gateway.*"
      to:
        - "**.aws_internet_gateway.*"
        - "**.aws_internet_gateway_attachment.*"
      sharing: ["**.aws_subnet.*", "**.aws_vpc.*"]
      any: true
    severity: warning
    optional: true
    reason: >-
      a public NAT gateway fails in a VPC without one, and on destroy the gateway cannot detach
      while the NAT's address is mapped

  - name: what draws from an IPAM pool waits for the pool's range
    edge:
      from:
        - "**.aws_vpc.*"
        - "**.aws_subnet.*"
        - "**.aws_vpc_ipam_pool_cidr_allocation.*"
        - "**.aws_vpc_ipam_preview_next_cidr.*"
      to: "**.aws_vpc_ipam_pool_cidr.*"
      sharing: ["**.aws_vpc_ipam_pool.*"]
      any: true
    optional: true
    reason: >-
      an empty pool has no addresses to give, and on destroy a range that is in use cannot be
      taken out

  - name: a bucket's ACL waits for its ownership controls
    edge:
      from: "**.aws_s3_bucket_acl.*"
      to: "**.aws_s3_bucket_ownership_controls.*"
      sharing: ["**.aws_s3_bucket.*"]
    optional: true
    reason: S3 refuses an ACL until the controls switch ACLs on

  - name: a bucket's replication waits for its versioning
    edge:
      from: "**.aws_s3_bucket_replication_configuration.*"
      to: "**.aws_s3_bucket_versioning.*"
      sharing: ["**.aws_s3_bucket.*"]
    severity: warning
    optional: true
    reason: S3 replicates only between versioned buckets

  - name: a bucket's object lock waits for its versioning
    edge:
      from: "**.aws_s3_bucket_object_lock_configuration.*"
      to: "**.aws_s3_bucket_versioning.*"
      sharing: ["**.aws_s3_bucket.*"]
    severity: warning
    optional: true
    reason: S3 locks only a versioned bucket

  - name: a bucket's notification waits for the function's permission
    edge:
      from: "**.aws_s3_bucket_notification.*"
      to: "**.aws_lambda_permission.*"
      sharing: ["**.aws_lambda_function.*"]
      any: true
    optional: true
    reason: S3 tries the destination at once, and refuses one that it may not invoke

  - name: a target group's function waits for its permission
    edge:
      from:
        - "**.aws_lb_target_group_attachment.*"
        - "**.aws_alb_target_group_attachment.*"
      to: "**.aws_lambda_permission.*"
      sharing: ["**.aws_lambda_function.*"]
      any: true
    optional: true
    reason: a function that the load balancer may not invoke cannot be registered

  - name: a function waits for the mount targets of its file system
    edge:
      from: "**.aws_lambda_function.*"
      to: "**.aws_efs_mount_target.*"
      sharing: ["**.aws_efs_access_point.*", "**.aws_efs_file_system.*"]
    optional: true
    reason: Lambda refuses a file system whose mount targets are not available yet

  - name: a REST API's deployment waits for its integrations
    edge:
      from: "**.aws_api_gateway_deployment.*"
      to: "**.aws_api_gateway_integration.*"
      sharing: ["**.aws_api_gateway_rest_api.*"]
    optional: true
    reason: a deployment that comes too early is refused, or publishes only part of the API

  - name: an HTTP API's deployment waits for its routes
    edge:
      from: "**.aws_apigatewayv2_deployment.*"
      to: "**.aws_apigatewayv2_route.*"
      sharing: ["**.aws_apigatewayv2_api.*"]
    optional: true
    reason: an API with no route cannot be deployed

  - name: what uses a certificate waits for its validation
    edge:
      from:
        - "**.aws_lb_listener.*"
        - "**.aws_alb_listener.*"
        - "**.aws_lb_listener_certificate.*"
        - "**.aws_alb_listener_certificate.*"
        - "**.aws_cloudfront_distribution.*"
        - "**.aws_apigatewayv2_domain_name.*"
      to: "**.aws_acm_certificate_validation.*"
      sharing: ["**.aws_acm_certificate.*"]
    optional: true
    reason: a certificate is refused until it has been issued

  - name: Config's rules and channel wait for its recorder
    edge:
      from:
        - "**.aws_config_config_rule.*"
        - "**.aws_config_delivery_channel.*"
        - "**.aws_config_conformance_pack.*"
        - "**.aws_config_organization_conformance_pack.*"
      to: "**.aws_config_configuration_recorder.*"
      sharing: []
      any: true
    optional: true
    reason: Config refuses them while the region has no recorder

  - name: Config's recording waits for its delivery channel
    edge:
      from: "**.aws_config_configuration_recorder_status.*"
      to: "**.aws_config_delivery_channel.*"
      sharing: []
      any: true
    optional: true
    reason: recording needs a channel to start, and the channel cannot be deleted while it goes on
