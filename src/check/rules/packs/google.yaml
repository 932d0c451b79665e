# Known races of Google Cloud: orders that the cloud needs, and that no reference expresses.

rules:
  - name: a private service waits for its network's peering
    edge:
      from:
        - "**.google_sql_database_instance.*"
        - "**.google_redis_instance.*"
        - "**.google_looker_instance.*"
        - "**.google_apigee_organization.*"
        - "**.google_cloud_ids_endpoint.*"
        - "**.google_cloudbuild_worker_pool.*"
        - "**.google_parallelstore_instance.*"
        - "**.google_backup_dr_management_server.*"
        - "**.google_vertex_ai_endpoint.*"
        - "**.google_vertex_ai_index_endpoint.*"
      to: "**.google_service_networking_connection.*"
      sharing: ["**.google_compute_network.*"]
      any: true
    optional: true
    reason: >-
      it gets no private address without the peering, and on destroy a peering that is in use
      cannot go

  - name: what writes to a bucket waits for its grant
    edge:
      from:
        - "**.google_pubsub_subscription.*"
        - "**.google_storage_transfer_job.*"
        - "**.google_storage_insights_report_config.*"
      to: "**.google_storage_bucket_iam_member.*"
      sharing: ["**.google_storage_bucket.*"]
      any: true
    severity: warning
    optional: true
    reason: it is refused while its service agent may not use the bucket
