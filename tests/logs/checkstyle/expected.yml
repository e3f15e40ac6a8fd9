unused-import.log:
  recorded: Checkstyle 8.36.1
  causes:
    - rule: jvm-lint/checkstyle
      category: lint
      message: Unused import - java.util.List. [UnusedImports]
      location: src/store/Cart.java:2
