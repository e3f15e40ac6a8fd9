# Launchers and collectives: torchrun, multiprocessing, MPI, Slurm, NCCL, RCCL and gloo.
rules:
  - id: child-failed
    role: wrapper
    match: '\bChildFailedError\b|failed \(exitcode: -?\d+\) local_rank: |Sending process \d+ closing signal|\bProcessRaisedException\b'
    examples:
      match: ["torch.distributed.elastic.multiprocessing.errors.ChildFailedError:"]

  - id: spawned-process
    role: wrapper
    match: '^-- Process (?P<rank>\d+) terminated with the following error|^Process \w*Process-\d+:$'
    examples:
      match: ["-- Process 2 terminated with the following error:"]

  - id: killed
    match: '^\s*traceback +: (?P<message>Signal 9 \(SIGKILL\).*)'
    preceded_by: &rank '^\s*rank +: (?P<rank>\d+)'
    before: 5
    category: resource
    title: Rank {rank} was killed by SIGKILL
    advice: &killed Most often the kernel did this for lack of memory. Use less, or give the job more.
    examples:
      match: ["  rank      : 1 (local_rank: 1)\n  traceback : Signal 9 (SIGKILL) received by PID 6346"]

  - id: crashed
    match: '^\s*traceback +: (?P<message>Signal \d+ \((?P<signal>SIG(?:SEGV|BUS|ILL|FPE))\).*)'
    preceded_by: *rank
    before: 5
    category: crash
    title: Rank {rank} crashed with {signal}
    advice: &crashed >-
      Native code failed: SIGSEGV is a bad memory access, SIGBUS often a full `/dev/shm`, and SIGILL code built for
      another processor. Set `PYTHONFAULTHANDLER=1` to see the Python stack.
    examples:
      match: ["  rank      : 0 (local_rank: 0)\n  traceback : Signal 11 (SIGSEGV) received by PID 6345"]

  - id: aborted
    role: symptom
    match: '^\s*traceback +: (?P<message>Signal 6 \(SIGABRT\).*)'
    preceded_by: *rank
    before: 5
    category: crash
    title: Rank {rank} aborted
    advice: SIGABRT comes from a failed native assertion or an uncaught C++ exception. Look above it in that rank's output.
    examples:
      match: ["  rank      : 2 (local_rank: 2)\n  traceback : Signal 6 (SIGABRT) received by PID 6347"]

  # An exception exits with 1, so any other code is the rank's own choice.
  - id: exited
    role: symptom
    match: '^\s*exitcode +: (?P<code>[2-9]|\d\d+) \(pid'
    preceded_by: '^\s*rank +: (?P<rank>\d+)'
    category: runtime
    title: Rank {rank} exited with code {code}
    examples:
      match: ["  rank      : 1 (local_rank: 1)\n  exitcode  : 3 (pid: 19717)"]

  # A wrapper is named only where no error is.
  - id: silent-rank
    role: wrapper
    match: '^\s*exitcode +: 1 +\(pid'
    preceded_by: '^\s*rank +: (?P<rank>\d+)'
    title: Rank {rank} exited with code 1 and no error message
    advice: Look for a `sys.exit(1)`. If the ranks' output goes to files, run `torchrun` with `--tee 3` to see it here.
    examples:
      match: ["  rank      : 1 (local_rank: 1)\n  exitcode  : 1 (pid: 19717)"]

  - id: process-killed
    match: 'process (?P<rank>\d+) terminated with signal SIGKILL|process rank (?P<rank>\d+) with PID .* exited on signal 9 '
    category: resource
    title: Rank {rank} was killed by SIGKILL
    advice: *killed
    examples:
      match: ["mpirun noticed that process rank 3 with PID 0 on node a exited on signal 9 (Killed)."]

  - id: process-crashed
    match: 'process (?P<rank>\d+) terminated with signal SIG(?:SEGV|ABRT|BUS|ILL|FPE)|process rank (?P<rank>\d+) with PID .* exited on signal (?:[4678]|11) '
    weight: hint
    category: crash
    title: Rank {rank} crashed in native code
    advice: *crashed
    examples:
      match: ["torch.multiprocessing.spawn.ProcessExitedException: process 0 terminated with signal SIGSEGV"]

  - id: launcher-heading
    role: noise
    match: '^(?:\S+ FAILED|Failures:)$'
    preceded_by: '\.ChildFailedError:$'
    examples:
      match: ["torch.distributed.elastic.multiprocessing.errors.ChildFailedError:\n======\ntrain.py FAILED"]

  - id: launcher-table
    role: noise
    match: '^\s*(?:Root Cause \(first observed failure\):|traceback +: (?:To enable traceback|Signal 15 )|exitcode +: -\d+ +\(pid|error_file: |host {6}: |<NO_OTHER_FAILURES>|time +: \d{4}-\S+_|rank +: \d+ \(local_rank)'
    examples:
      match: ["Root Cause (first observed failure):"]

  - id: peer-gone
    role: symptom
    match: 'gloo.*(?:Connection (?:closed|reset) by peer|Read error|Broken pipe)|\bnccl(?:RemoteError)\b|[NR]CCL communicator was aborted|remote process exited or there was a network error|DistNetworkError: (?:Connection reset|Broken pipe|[Ff]ailed to recv)|\[c10d\] (?:recv|send)\w+ failed|SignalException: Process \d+ got signal'
    weight: hint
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
    category: runtime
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
