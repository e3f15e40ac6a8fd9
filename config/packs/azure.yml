# Azure Pipelines. Its `##[error]` lines are read by the actions pack.
rules:
  - id: step-starts
    role: step-start
    match: '^##\[section\]Starting: (?P<step>.+)'
    examples:
      match: ["##[section]Starting: Run the tests"]

  - id: script-ends
    role: step-failure
    match: '^(?:##\[error\])?(?:(?:Bash|Cmd\.exe|PowerShell) exited with code ''-?[1-9]\d*''\.|The task has timed out\.)$'
    examples:
      match: ["##[error]Bash exited with code '1'.", "##[error]The task has timed out."]

  # Other tasks end in words of their own.
  - id: task-error
    role: step-failure
    weight: hint
    match: '^##\[error\]'
    examples:
      match: ["##[error]No test result files were found."]

  - id: job-ends
    role: job-end
    match: '^##\[section\]Finishing: Finalize Job$'
    examples:
      match: ["##[section]Finishing: Finalize Job"]

  - id: exit-code
    role: wrapper
    generic: true
    match: '^(?:Bash|Cmd\.exe|PowerShell|Script) (?:exited with code ''-?\d+''|failed with (?:exit code|error))|^(?:Error: )?(?:The process ''.*''|\S+) failed with (?:exit|return) code:? \d+$|^Bash wrote one or more lines to the standard error'
    title: The step failed
    examples:
      match: ["##[error]Bash exited with code '1'."]

  - id: banner
    role: noise
    match: '^Task +: \S'
    until: '^=+ Starting Command Output|^={70,}$'
    examples:
      match: ["Task         : Command line"]

  - id: timeout
    match: 'ran longer than the maximum time of \d+ minutes|^The task has timed out\.'
    weight: decisive
    category: timeout
    title: The job ran out of time
    advice: See what was running last. If it was not stuck, raise `timeoutInMinutes`.
    before: 12
    examples:
      match: ["##[error]The job running on agent Hosted Agent ran longer than the maximum time of 60 minutes."]

  - id: agent-lost
    match: '^We stopped hearing from agent'
    weight: decisive
    category: infrastructure
    admission: true
    title: The agent was lost
    examples:
      match: ["##[error]We stopped hearing from agent Hosted Agent. Verify the agent machine is running."]
