fmt.log:
  recorded: terraform 1.15, `terraform fmt -check -diff`
  causes:
    - rule: terraform/unformatted
      category: lint
      message: '--- old/main.tf'
      location: main.tf

no-color.log:
  recorded: terraform 1.15, `terraform plan -no-color -input=false`
  causes:
    - rule: terraform/error
      category: configuration
      message: No value for required variable
      location: main.tf:1

validate.log:
  recorded: terraform 1.15, `terraform validate`
  causes:
    - rule: terraform/error
      category: configuration
      message: Reference to undeclared input variable
      location: main.tf:2
