conflict.log:
  recorded: apt 2.6, `apt-get install -s postfix exim4-daemon-light`
  causes:
    - rule: apt/conflict
      category: dependency
      message: 'exim4-config : Conflicts: postfix but 3.7.11-0+deb12u1 is to be installed'

no-release.log:
  recorded: apt 2.6, `apt-get update -c apt.conf`
  causes:
    - rule: apt/repository
      category: dependency
      message: 'E: The repository ''http://127.0.0.1:43867/404 stable Release'' does not have a Release'

no-version.log:
  recorded: apt 2.6, `apt-get install -s hostname=99`
  causes:
    - rule: apt/unknown-package
      category: dependency
      message: 'E: Version ''99'' for ''hostname'' was not found'

unknown-package.log:
  recorded: apt 2.6, `apt-get install -s libshop-dev`
  causes:
    - rule: apt/unknown-package
      category: dependency
      message: 'E: Unable to locate package libshop-dev'
