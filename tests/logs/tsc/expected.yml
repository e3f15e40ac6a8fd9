config.log:
  recorded: typescript 5.9, `tsc`
  causes:
    - rule: tsc/project
      category: build
      message: 'error TS18003: No inputs were found in config file'

plain.log:
  recorded: typescript 5.9, `tsc`
  causes:
    - rule: tsc/error
      category: build
      message: 'error TS2339: Property ''amount'' does not exist on type ''Order''.'
      location: src/order.ts:2
      shows: [TS2322]

pretty.log:
  recorded: typescript 5.9, `tsc --pretty`
  causes:
    - rule: tsc/error
      category: build
      message: 'error TS2339: Property ''amount'' does not exist on type ''Order''.'
      location: src/order.ts:2

svelte-check.log:
  recorded: svelte-check 4, `svelte-check`
  causes:
    - rule: tsc/svelte
      category: build
      message: Type 'string' is not assignable to type 'number'. (ts)
      location: Cart.svelte:2
project-flag.log:
  recorded: TypeScript 5.9.3
  causes:
  - rule: tsc/error
    message: 'error TS2322: Type ''string'' is not assignable to type ''number''.'
    location: packages/web/src/a.ts:1
    reproduce: npx tsc -p packages/web --noEmit
build-mode.log:
  recorded: TypeScript 5.9.3
  causes:
  - rule: tsc/error
    message: 'error TS2322: Type ''string'' is not assignable to type ''number''.'
    location: src/a.ts:1
    reproduce: npx tsc -b

elaborated.log:
  recorded: TypeScript 5.9.3, `tsc`
  causes:
    - rule: tsc/error
      location: cart.ts:3
      whole_message: |-
        error TS2322: Type '{ items: { price: string; }[]; }' is not assignable to type 'Cart'.
        Types of property 'items' are incompatible.
        Type '{ price: string; }[]' is not assignable to type '{ price: number; }[]'.
        Type '{ price: string; }' is not assignable to type '{ price: number; }'.
        Types of property 'price' are incompatible.
        Type 'string' is not assignable to type 'number'.
