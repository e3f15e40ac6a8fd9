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
