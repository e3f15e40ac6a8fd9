second-run.log:
  base: translations.base.log
  excused: true
  state: untested
  kind: "A second run has another time, process id and temporary folder."
  recorded: "bash 5.2.15"
complete-file-added.log:
  base: translations.base.log
  excused: true
  state: untested
  kind: "A complete translation is added."
  recorded: "bash 5.2.15"
second-file-lacks-key.log:
  base: translations.base.log
  excused: false
  kind: "A second file lacks the key, in a message with no error-like word."
  recorded: "bash 5.2.15"
plain-words.log:
  base: translations.base.log
  excused: false
  kind: "Another check newly fails, in a message with no error-like word."
  recorded: "bash 5.2.15"
other-version.log:
  base: version.base.log
  excused: false
  kind: "The same check fails on another version number."
  recorded: "bash 5.2.15"
other-silent-check.log:
  base: silent.base.log
  excused: false
  kind: "An earlier check newly fails, but neither run prints anything, so nothing proves a repeat."
  recorded: "bash 5.2.15"
stale-files.log:
  base: stale-files.base.log
  excused: false
  kind: "A second generated file is stale."
