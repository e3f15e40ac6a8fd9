javac.log:
  recorded: the JDK
  causes:
    - rule: java/compile-error
      category: build
      message: cannot find symbol
      location: src/main/java/store/Cart.java:3

no-main-class.log:
  recorded: the JDK
  causes:
    - rule: java/launcher
      category: configuration
      message: 'Error: Could not find or load main class store.Main'

uncaught.log:
  recorded: the JDK
  causes:
    - rule: java/caused-by
      category: runtime
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: store/Tax.java:5
missing-symbol.log:
  recorded: javac 17
  causes:
  - rule: java/compile-error
    message: cannot find symbol — method ratee()
    location: src/Main.java:2
    reproduce: javac -d out src/Main.java
