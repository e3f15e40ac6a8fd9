unsolvable.log:
  recorded: micromamba 2.9, `micromamba create -y --dry-run -p ./env -c conda-forge shellcheck=99`
  causes:
    - rule: conda/unsolvable
      category: dependency
      message: error    libmamba Could not solve for environment specs
      shows: [does not exist]
