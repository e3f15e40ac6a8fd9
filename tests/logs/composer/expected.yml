missing-package.log:
  recorded: Composer
  causes:
    - rule: composer/unresolved
      category: dependency
      message: Root composer.json requires acme/ledger, it could not be found in any version,

php-version.log:
  recorded: Composer
  causes:
    - rule: composer/unresolved
      category: dependency
      message: Root composer.json requires php ^5.6 but your php version (8.2.37) does not
