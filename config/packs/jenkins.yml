# Jenkins: its console log, and the check runs that its GitHub plugin writes.
rules:
  - id: exit-code
    role: wrapper
    generic: true
    match: '^(?:(?:ERROR: )?script returned exit code -?\d|Build step ''.*'' changed build result|Finished: (?:FAILURE|UNSTABLE|ABORTED)|Error in `?\w+`? step|Failed in branch )'
    title: The step failed
    examples:
      match: ["ERROR: script returned exit code 1", "Error in sh step, with arguments ./test.sh."]

  - id: step-aborted
    role: wrapper
    match: '^(?:Caused: |Also: +)?hudson\.AbortException: script returned exit code'
    examples:
      match: ["hudson.AbortException: script returned exit code 1"]

  # Publishers run after a failed step, and fail for want of its results.
  - id: aftermath
    role: noise
    match: '^Build step ''.*'' marked build as failure'
    until: '^Finished: '
    examples:
      match: ["Build step 'Execute shell' marked build as failure"]

  - id: checkout-failed
    match: '^(?:Caused by: )?hudson\.plugins\.git\.GitException: Command .* returned status code'
    followed_by: '^(?:stderr: )?(?P<message>(?:fatal|error|ssh): .*|\S*:? ?Permission denied.*|Host key .*)'
    within: 30
    category: infrastructure
    title: Jenkins cannot check out the code
    examples:
      match: ["hudson.plugins.git.GitException: Command \"git fetch\" returned status code 128:\nstdout:\nstderr: fatal: early EOF"]

  - id: nothing-found
    match: '^ERROR: (?P<message>Couldn''t find any revision to build.*|.*No (?:test report files were|artifacts) found.*)'
    weight: hint
    category: configuration
    title: The job did not find what it is set to use
    examples:
      match: ["ERROR: No artifacts found that match the file pattern \"dist/*.jar\". Configuration error?"]

  - id: bookkeeping
    role: noise
    match: '^\[Pipeline\] |^Stage ".*" skipped due to|^\[(?:WS-CLEANUP|Checks API|JENKINS|withMaven)\] |^(?:Archiving artifacts|Recording test results|Sending e-?mails? to|GitHub has been notified)'
    examples:
      match: ["[Pipeline] // stage"]

  - id: truncated
    role: truncated
    match: '^\W*(?:Build log|Output) truncated\.|^Skipping [\d,]+ KB\.\. Full Log'
    examples:
      match: ["Build log truncated."]

  - id: timeout
    match: '^Cancelling nested steps due to timeout|^Timeout has been exceeded|^Build timed out \(after \d+ minutes\)'
    weight: decisive
    category: timeout
    title: The build ran out of time
    before: 12
    examples:
      match: ["Cancelling nested steps due to timeout"]

  - id: agent-lost
    match: '^\s*(?:(?:Caused(?: by)?|Also|FATAL|ERROR|Cannot contact \S+|java\.[\w.]+): +)*(?:hudson\.remoting\.(?:ChannelClosedException|RequestAbortedException)|Agent (?:was removed|went offline during the build)|[\w.]*\bAgentOfflineException\b)'
    category: infrastructure
    admission: true
    title: Jenkins lost its agent
    advice: Run the build again.
    examples:
      match: ["hudson.remoting.ChannelClosedException: Channel is already closed"]

  - id: pipeline-script
    match: '^WorkflowScript: (?P<line>\d+): |^(?:groovy\.lang\.Missing(?:Property|Method)Exception|java\.lang\.NoSuchMethodError: No such DSL method)|RejectedAccessException: Scripts not permitted'
    category: configuration
    title: The Jenkinsfile has an error
    examples:
      match: ["WorkflowScript: 12: Expected a step @ line 12, column 9."]
