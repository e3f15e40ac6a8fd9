# Android's emulator and Apple's simulator. A workflow may also ask for one that cannot run, so this is no admission.
rules:
  - id: no-boot
    match: '(?i)\btime(?:d ?)?out (?:while )?waiting for (?:the )?(?:\w+ )?[es]i?mulator\b|\bunable to boot (?:the )?simulator|\b[es]i?mulator (?:failed to|did not) (?:boot|start)'
    unless: ['(?i)assert|\bexpect|^\W*warn']
    weight: hint
    category: infrastructure
    title: The emulator did not boot
    examples:
      match: ["##[error]Timeout waiting for emulator to boot.", "Unable to boot the Simulator."]
