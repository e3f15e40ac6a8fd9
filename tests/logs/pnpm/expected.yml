no-version.log:
  recorded: pnpm 9.15, `pnpm install`
  causes:
    - rule: pnpm/error
      category: dependency
      message: ERR_PNPM_NO_MATCHING_VERSION  No matching version found for is-number@^99.0.0

recursive.log:
  recorded: pnpm 9.15, `pnpm -r build`
  causes:
    - rule: tsc/error
      category: build
      message: 'error TS2339: Property ''amount'' does not exist on type ''Order''.'
      location: packages/web/src/order.ts:2

stale-lock.log:
  recorded: pnpm 9.15, `pnpm install`
  causes:
    - rule: pnpm/stale-lock
      category: dependency
      message: Cannot install with "frozen-lockfile" because pnpm-lock.yaml is not up to date with
      reproduce: pnpm install --frozen-lockfile
