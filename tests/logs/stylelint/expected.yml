errors.log:
  recorded: stylelint 16.26, `stylelint "**/*.css"`
  causes:
    - rule: stylelint/error
      category: lint
      message: Unexpected invalid hex color "#ggg"  color-no-invalid-hex
      location: src/a.css:1
