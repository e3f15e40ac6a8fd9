ert.log:
  recorded: Emacs 28.2
  causes:
    - rule: emacs/report
      category: test
      message: (ert-test-failed
      tests: [tax-german]
