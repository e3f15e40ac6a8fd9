extension.log:
  recorded: sphinx 9.0, `sphinx-build docs out`
  causes:
    - rule: sphinx/exception
      category: build
      message: 'ExtensionError: Could not import extension shop_theme (exception: No module named'

mkdocs.log:
  recorded: mkdocs 1.6, `mkdocs build --strict`
  causes:
    - rule: sphinx/mkdocs
      category: build
      message: Doc file 'index.md' contains a link 'install.md', but the target is not found among
      reproduce: mkdocs build --strict

warnings-allowed.log:
  recorded: sphinx 9.0, `sphinx-build docs out`
  causes: []

warnings.log:
  recorded: sphinx 9.0, `sphinx-build -W docs out`
  causes:
    - rule: sphinx/warning
      category: build
      message: 'WARNING: undefined label: ''install'' [ref.ref]'
      location: docs/index.rst:4
mkdocs-theme.log:
  recorded: MkDocs 1.6.1
  causes:
  - rule: sphinx/mkdocs-error
    message: 'value ''theme'': Unrecognised theme name: ''materal''. The available installed themes are: mkdocs, readthedocs'
    location: null
    reproduce: mkdocs build --strict

docstring.log:
  recorded: Sphinx 9.0.4, `sphinx-build -q -W . out`
  causes:
    - rule: unknown/best-guess
      location: till.py
      whole_message: '/home/runner/work/shop/shop/till.py:docstring of till.Till.total:5: ERROR: Unknown directive type "nosuch".'

mkdocs-abort-first.log:
  recorded: MkDocs, with its standard error printed last
  causes:
    - rule: sphinx/mkdocs-error-after-abort
      whole_message: the page has no owner
