common-test.log:
  recorded: rebar3
  causes:
    - rule: erlang/ct-report
      category: test
      message: '{{badmatch,19},'
      location: test/till_SUITE.erl:4
      tests: ['till_SUITE:german']

compile.log:
  recorded: rebar3
  causes:
    - rule: erlang/compile-error
      category: build
      message: variable 'Sum' is unbound
      location: src/till.erl:6

erlc.log:
  recorded: erlc
  causes:
    - rule: erlang/compile-error
      category: build
      message: variable 'Sum' is unbound
      location: src/till.erl:6

eunit-plain.log:
  recorded: EUnit
  causes:
    - rule: erlang/eunit-error
      category: test
      message: error:{assertEqual,[{module,till},
      location: src/till.erl:5
      tests: ['till:german_test']

eunit.log:
  recorded: rebar3
  causes:
    - rule: erlang/rebar-report
      category: test
      message: ?assertEqual(16, rate ( de ))
      tests: ['till:german_test']
      reproduce: rebar3 eunit --test=till:german_test

ct-run.log:
  recorded: Common Test of OTP 25, started as `ct_run` starts it
  causes:
    - rule: erlang/ct-run-report
      category: test
      message: '{badmatch,19}'
      tests: ['tax_SUITE:german']
