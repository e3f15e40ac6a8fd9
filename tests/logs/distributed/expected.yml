spawn.log:
  recorded: PyTorch 2.13.0 on the CPU, with gloo
  causes:
  - rule: python/exception
    category: runtime
    message: 'ValueError: shard 1 has no samples'
    location: spawn.py:6
    tests: []
    ranks: [1]
torchrun-all.log:
  recorded: PyTorch 2.13.0 on the CPU, with gloo
  causes:
  - rule: python/exception
    category: runtime
    message: 'RuntimeError: inconsistent tensor size, expected tensor [2] '
    location: train.py:9
    tests: []
    ranks: [0, 1, 2]
torchrun-kill.log:
  recorded: PyTorch 2.13.0 on the CPU, with gloo
  causes:
  - rule: distributed/killed
    category: resource
    message: Signal 9 (SIGKILL)
    location: null
    tests: []
    ranks: [1]
torchrun-one.log:
  recorded: PyTorch 2.13.0 on the CPU, with gloo
  causes:
  - rule: python/exception
    category: runtime
    message: 'ValueError: shard 1 has no samples'
    location: train.py:16
    tests: []
    ranks: [1]
torchrun-segv.log:
  recorded: PyTorch 2.13.0 on the CPU, with gloo
  causes:
  - rule: distributed/crashed
    category: crash
    message: Signal 11 (SIGSEGV)
    location: null
    tests: []
    ranks: [1]

torchrun-timeout.log:
  recorded: torch 2.13, `torchrun --nproc-per-node 2 --master-addr 127.0.0.1 --master-port 29713 train.py`, framed as an Actions step
  causes:
    - rule: distributed/collective-timeout
      category: timeout
      message: Timed out waiting 6000ms
      location: train.py:7

torchrun-exit.log:
  recorded: torch 2.13, `torchrun --nproc-per-node 2 --master-addr 127.0.0.1 --master-port 29713 train.py`, framed as an Actions step
  causes:
    - rule: distributed/exited
      category: runtime
      message: 'exitcode  : 7 (pid: 22465)'

loader-worker.log:
  recorded: torch 2.13, `python train.py`, framed as an Actions step
  causes:
    - rule: python/exception
      category: runtime
      message: 'KeyError: ''label'''
      location: data.py:4
