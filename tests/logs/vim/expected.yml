vader.log:
  recorded: Vader 0.3 in Vim 9, less the listing of Vim's version
  causes:
    - rule: vim/vader
      category: test
      message: 19 should be equal to 16
      tests: [knows the German rate]
