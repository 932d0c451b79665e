# Known races of Azure: orders that the cloud needs, and that no reference expresses.

rules:
  - name: a vault's contents wait for access to it
    edge:
      from:
        - "**.azurerm_key_vault_key.*"
        - "**.azurerm_key_vault_secret.*"
        - "**.azurerm_key_vault_certificate.*"
        - "**.azurerm_key_vault_certificate_contacts.*"
      to:
        - "**.azurerm_key_vault_access_policy.*"
        - "**.azurerm_role_assignment.*"
      sharing: ["**.azurerm_key_vault.*"]
      any: true
    severity: warning
    optional: true
    reason: the vault answers 403 to whoever deploys, both on create and on destroy
