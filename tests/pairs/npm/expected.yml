version-raised.log:
  base: workspaces.base.log
  excused: true
  state: untested
  kind: "The same workspace fails; the version of the other is raised."
  recorded: "npm 11.19.1"
second-workspace.log:
  base: workspaces.base.log
  excused: false
  kind: "A second workspace fails in the same words."
  recorded: "npm 11.19.1"
