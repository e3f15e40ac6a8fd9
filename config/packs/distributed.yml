# Launchers and collectives: torchrun, multiprocessing, MPI, Slurm, NCCL, RCCL and gloo.
rules:
  - id: child-failed
    role: wrapper
    match: '\bChildFailedError\b|\] failed \(exitcode: \d+\) local_rank: |Sending process \d+ closing signal|\bProcessRaisedException\b'
    examples:
      match: ["torch.distributed.elastic.multiprocessing.errors.ChildFailedError:"]

  - id: spawned-process
    role: wrapper
    match: '^-- Process (?P<rank>\d+) terminated with the following error|^Process \w*Process-\d+:$'
    examples:
      match: ["-- Process 2 terminated with the following error:"]

  - id: killed
    match: 'failed \(exitcode: -9\) local_rank: (?P<rank>\d+)|process (?P<rank>\d+) terminated with signal SIGKILL|process rank (?P<rank>\d+) with PID .* exited on signal 9 '
    category: resource
    title: Rank {rank} was killed by SIGKILL
    advice: Most often the kernel did this for lack of memory. Use less, or give the job more.
    examples:
      match: ["E0526 11:03:28.301 api.py:986] failed (exitcode: -9) local_rank: 1 (pid: 6346) of binary: python3"]

  - id: segfault
    match: 'failed \(exitcode: -11\) local_rank: (?P<rank>\d+)|process (?P<rank>\d+) terminated with signal SIGSEGV|process rank (?P<rank>\d+) with PID .* exited on signal 11 '
    weight: hint
    category: crash
    title: Rank {rank} crashed with a segmentation fault
    advice: Native code touched memory that is not its own. Set `PYTHONFAULTHANDLER=1` to see the Python stack.
    examples:
      match: ["torch.multiprocessing.spawn.ProcessExitedException: process 0 terminated with signal SIGSEGV"]

  - id: aborted
    match: 'failed \(exitcode: -[4678]\) local_rank: (?P<rank>\d+)|process (?P<rank>\d+) terminated with signal SIG(?:ABRT|BUS|ILL|FPE)|process rank (?P<rank>\d+) with PID .* exited on signal [4678] '
    weight: hint
    category: crash
    title: Rank {rank} crashed in native code
    advice: >-
      Signal 6 (SIGABRT) is a failed native assertion or an uncaught C++ exception. Signal 7 (SIGBUS) often means that
      `/dev/shm` is full. Signal 4 (SIGILL) means code built for another processor.
    examples:
      match: ["mpirun noticed that process rank 3 with PID 0 on node a exited on signal 6 (Aborted)."]

  - id: launcher-table
    role: noise
    match: '^\s*(?:Root Cause \(first observed failure\):|traceback +: (?:To enable traceback|Signal \d+ \()|exitcode +: -?\d+ \(pid|error_file: |Failures:$)'
    examples:
      match: ["Root Cause (first observed failure):"]

  - id: peer-gone
    role: symptom
    match: 'gloo.*(?:Connection (?:closed|reset) by peer|Read error|Broken pipe)|\bnccl(?:RemoteError)\b|[NR]CCL communicator was aborted|remote process exited or there was a network error|DistNetworkError: (?:Connection reset|Broken pipe|[Ff]ailed to recv)|\[c10d\] (?:recv|send)\w+ failed|SignalException: Process \d+ got signal'
    category: crash
    title: A rank lost its peer
    advice: Another rank ended first, and this log does not show why. Look at that rank's output.
    examples:
      match: ["RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [127.0.0.1]:4431"]

  - id: collective-timeout
    role: symptom
    match: 'Watchdog caught collective operation timeout|gloo.*Timed out waiting \d+ms|failed to pass monitoredBarrier|Dist(?:Store|Network)Error: .*(?:[Tt]imed out|[Tt]imeout)'
    category: timeout
    title: A collective operation timed out
    advice: Some rank never reached this call. Check that all ranks make the same collective calls in the same order.
    examples:
      match: ["[Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=5, OpType=ALLREDUCE)"]

  - id: watchdog-teardown
    role: wrapper
    match: 'To avoid data inconsistency, we are taking the entire process down|Some NCCL operations have failed or timed out'
    examples:
      match: ["[Rank 1] To avoid data inconsistency, we are taking the entire process down."]

  - id: nccl-error
    match: '\b[NR]CCL error in: |^nccl(?:UnhandledCudaError|SystemError|InternalError|InvalidUsage|InvalidArgument): '
    weight: hint
    category: runtime
    title: NCCL error
    advice: Run with `NCCL_DEBUG=INFO` to see the call that failed.
    examples:
      match: ["torch.distributed.DistBackendError: NCCL error in: NCCLUtils.hpp:275, unhandled system error"]

  - id: port-in-use
    match: 'The server socket has failed to listen on any local network address'
    weight: hint
    category: infrastructure
    title: The rendezvous port is in use
    advice: Let the launcher choose a free port, with `--rdzv-backend=c10d --rdzv-endpoint=localhost:0`.
    examples:
      match: ["RuntimeError: The server socket has failed to listen on any local network address. port: 29500"]

  - id: mpi-aborted
    role: wrapper
    match: '^(?:mpirun|mpiexec|prterun) (?:detected that one or more|has exited due to)|^Primary job +terminated normally|^MPI_ABORT was invoked|^srun: (?:error: .*: (?:Exited with exit code|Terminated)|Job step aborted|Terminating)|BAD TERMINATION OF ONE OF YOUR'
    examples:
      match: ["srun: error: node07: task 2: Exited with exit code 1"]

  - id: slurm-time-limit
    match: '\*\*\* (?:JOB|STEP) \S+ ON \S+ CANCELLED AT \S+ DUE TO TIME LIMIT'
    weight: decisive
    category: timeout
    title: Slurm's time limit ended the job
    examples:
      match: ["slurmstepd: error: *** JOB 81 ON node07 CANCELLED AT 2026-01-05T10:00:00 DUE TO TIME LIMIT ***"]

  - id: slurm-out-of-memory
    match: 'slurmstepd.*Detected \d+ oom.kill event'
    weight: decisive
    category: resource
    title: Slurm killed a task for using too much memory
    advice: Raise `--mem`, or use less.
    examples:
      match: ["slurmstepd: error: Detected 1 oom_kill event in StepId=81.0."]
