two-causes.log:
  recorded: Julia 1.12.5, with its Test library
  causes:
    - rule: julia/test-failed
      category: test
      message: 'Expression: rate("DE") == 16'
      location: /app/test/runtests.jl:7
      tests: [German rate]
    - rule: julia/test-threw
      category: test
      message: 'KeyError: key "FR" not found'
      location: /app/test/runtests.jl:3
      tests: [French rate]
