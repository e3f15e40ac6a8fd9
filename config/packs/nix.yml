# Nix. What a builder prints is known to that tool's pack.
rules:
  - id: hash
    match: '^\s*(?:error: )?(?:hash mismatch in (?:fixed-output derivation|file downloaded from)|NAR hash mismatch in input) '
    category: dependency
    title: A hash does not match what Nix fetched
    advice: If you changed the source or its lock file, put in the hash that Nix got.
    examples:
      match: ["error: hash mismatch in fixed-output derivation '/nix/store/a-rates.drv':"]
