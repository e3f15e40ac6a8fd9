compile.log:
  recorded: the OCaml compiler
  causes:
    - rule: ocaml/compile-error
      category: build
      message: This expression has type string but an expression was expected of type
      location: bin/main.ml:1
