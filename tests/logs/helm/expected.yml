nil-pointer.log:
  recorded: Helm, `helm template shop`
  causes:
    - rule: terraform/template-trace
      category: configuration
      message: nil pointer
      location: shop/templates/db.yaml:1

unknown-function.log:
  recorded: Helm, `helm template shop`
  causes:
    - rule: terraform/template
      category: configuration
      message: '"lowr" not defined'
      location: shop/templates/db.yaml:1

required.log:
  recorded: Helm, `helm template shop`
  causes:
    - rule: terraform/template
      category: configuration
      message: set db
      location: shop/templates/db.yaml:1

bad-yaml.log:
  recorded: Helm, `helm template shop`
  causes:
    - rule: terraform/template
      category: configuration
      message: mapping values
      location: shop/templates/db.yaml
