hash.log:
  recorded: Nix 2
  causes:
    - rule: nix/hash
      category: dependency
      message: hash mismatch in fixed-output derivation '/nix/store/7vb9figch1rb0w3072ms8cw6gfqb6zia-rate
