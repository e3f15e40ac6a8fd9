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

shared-memory.log:
  recorded: PyTorch 2.13, with `ulimit -f` for a small /dev/shm
  causes:
    - rule: system/shared-memory
      category: resource
      message: 'RuntimeError: unable to resize file </torch_23503_178321920_0> to the right size: File too'
