# CircleCI.
rules:
  - id: step-starts
    role: step-start
    match: '^#!/bin/(?:ba)?sh (?:--login )?-eo pipefail$'
    followed_by: '^(?P<step>\S.*)'
    examples:
      match: ["#!/bin/bash -eo pipefail\nmake test"]

  - id: step-ends
    role: step-failure
    match: '^Exited with code (?:exit status )?[1-9]\d*$|^Too long with no output \(exceeded |^Received "killed" signal$'
    examples:
      match: ["Exited with code exit status 2"]

  - id: exit-code
    role: wrapper
    generic: true
    match: '^Exited with code (?:exit status )?[1-9]\d*$|^CircleCI received exit code [1-9]|^Received "killed" signal$'
    title: The step failed
    examples:
      match: ["Exited with code exit status 2", "CircleCI received exit code 2"]

  - id: silent
    match: '^Too long with no output \(exceeded '
    weight: decisive
    category: timeout
    title: The step printed nothing for too long
    advice: See what was running last. If it is only slow, raise `no_output_timeout`.
    before: 12
    examples:
      match: ["Too long with no output (exceeded 10m0s): context deadline exceeded"]
