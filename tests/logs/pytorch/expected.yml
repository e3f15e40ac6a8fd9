ranks.log:
  recorded: PyTorch 2.13.0 on the CPU
  causes:
  - rule: gpu/tolerance
    category: test
    message: 'AssertionError: Tensor-likes are not close!'
    location: tests/test_ranks.py:14
    tests: [__main__.RanksTest.test_close]
    ranks: [0, 1]
    reproduce: python test_ranks.py RanksTest.test_close

subprocess.log:
  recorded: PyTorch 2.13's `run_tests`, with `--use-pytest --subprocess`
  causes:
    - rule: gpu/tolerance
      category: test
      message: 'AssertionError: Tensor-likes are not close!'
      location: test_tax.py:7
      tests: ['test_tax.py::TestTax::test_german']
