engine.log:
  recorded: yarn 1.22, `yarn install`
  causes:
    - rule: yarn/engine
      category: dependency
      message: 'shop@1.0.0: The engine "node" is incompatible with this module. Expected version ">=99".'

immutable.log:
  recorded: yarn 4.18, `yarn install --immutable`
  causes:
    - rule: yarn/stale-lock
      category: dependency
      message: The lockfile would have been modified by this install, which is explicitly forbidden.

no-candidates.log:
  recorded: yarn 4.18, `yarn install`
  causes:
    - rule: yarn/no-version
      category: dependency
      message: 'is-number@npm:^99.0.0: No candidates found'

no-version.log:
  recorded: yarn 1.22, `yarn install --non-interactive`
  causes:
    - rule: yarn/no-version
      category: dependency
      message: Couldn't find any versions for "is-number" that matches "^99.0.0"

script.log:
  recorded: yarn 1.22, `yarn build`
  causes:
    - rule: tsc/error
      category: build
      message: 'error TS2339: Property ''amount'' does not exist on type ''Order''.'
      location: src/order.ts:2

stale-lock.log:
  recorded: yarn 1.22, `yarn install --frozen-lockfile`
  causes:
    - rule: yarn/stale-lock
      category: dependency
      message: Your lockfile needs to be updated, but yarn was run with `--frozen-lockfile`.
