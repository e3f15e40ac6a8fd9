missing-package.log:
  recorded: pdfTeX, TeX Live 2022
  causes:
    - rule: tex/missing-package
      category: dependency
      message: 'LaTeX Error: File `ledger.sty'' not found'

undefined.log:
  recorded: pdfTeX, TeX Live 2022
  causes:
    - rule: tex/error
      category: build
      message: Undefined control sequence.
