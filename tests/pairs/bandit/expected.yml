comment-added.log:
  base: comment-added.base.log
  excused: true
  state: untested
  kind: "The source that is listed around the old finding changes."
  recorded: "bandit 1.9.4"
