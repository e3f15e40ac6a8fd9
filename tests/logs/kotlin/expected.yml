compile.log:
  recorded: kotlinc 1.3.31
  causes:
    - rule: kotlin/standalone-error
      category: build
      message: 'unresolved reference: rat'
      location: Cart.kt:3
