# Ansible and ansible-lint.
rules:
  - id: task-failed
    match: '^(?:fatal: \[\S+.*\]: FAILED! =>|failed: \[\S+\] \(item=)'
    before: 2
    category: runtime
    title: An Ansible task failed
    examples:
      match: ['fatal: [web]: FAILED! => {"changed": false, "msg": "the database is too old"}']

  - id: ignored
    role: recovered
    match: '^\.\.\.ignoring$'
    examples:
      match: ["...ignoring"]

  - id: unreachable
    match: '^fatal: \[\S+\]: UNREACHABLE! =>'
    category: infrastructure
    title: Ansible cannot reach a host
    examples:
      match: ['fatal: [web]: UNREACHABLE! => {"changed": false, "unreachable": true}']

  - id: lint
    match: '^[a-z][a-z-]+(?:\[[\w-]+\])?: [A-Z].*'
    followed_by: '^(?P<file>\S+\.ya?ml):(?P<line>\d+)(?::\d+)?(?: Task/Handler: .*)?$'
    within: 1
    category: lint
    title: ansible-lint found problems
    reproduce: ansible-lint {file}
    examples:
      match: ["name[missing]: All tasks should be named.\nsite.yml:4 Task/Handler: fail"]
