# A tiny project for each tool, and what the tool prints once a job's files or settings have broken it.
pytest:
  prints: 19 == 21
  files:
    pyproject.toml: |
      [project]
      name = "shop"
      version = "1.0"
      requires-python = ">=3.11"
      [tool.pytest.ini_options]
      pythonpath = ["."]
    shop/__init__.py: "def rate(country):\n    return 19\n"
    tests/test_tax.py: |
      from shop import rate
      def test_german():
          assert rate("DE") == 19
      def test_dutch():
          assert rate("NL") == 21

mypy:
  prints: no-untyped-def
  files:
    shop/__init__.py: ""
    shop/tax.py: "def rate(country):\n    return 19\n"

jest:
  prints: "Received: 19"
  files:
    package.json: {name: shop, version: 1.0.0, scripts: {test: jest}}
    src/tax.js: "exports.rate = () => 19;\n"
    src/tax.test.js: |
      const { rate } = require('./tax');
      describe('tax', () => {
        test('knows Germany', () => expect(rate('DE')).toBe(19));
        test('knows Holland (21%)', () => expect(rate('NL')).toBe(21));
      });

vitest:
  prints: expected 19 to be 21
  files:
    package.json: {name: shop, version: 1.0.0, type: module, scripts: {test: vitest run}}
    src/tax.js: "export const rate = () => 19;\n"
    src/tax.test.js: |
      import { describe, expect, test } from 'vitest';
      import { rate } from './tax.js';
      describe('tax', () => {
        test('knows Germany', () => expect(rate('DE')).toBe(19));
        test('knows Holland', () => expect(rate('NL')).toBe(21));
      });

mocha:
  prints: 19 !== 21
  files:
    package.json: {name: shop, version: 1.0.0, scripts: {test: mocha spec}}
    spec/tax.js: |
      const assert = require('assert');
      describe('tax', () => {
        it('knows Germany', () => assert.strictEqual(19, 19));
        it('knows Holland', () => assert.strictEqual(19, 21));
      });

eslint:
  prints: no-unused-vars
  files:
    package.json: {name: shop, version: 1.0.0, scripts: {lint: eslint src}}
    eslint.config.js: "module.exports = [{ rules: { 'no-unused-vars': 'error' } }];\n"
    src/tax.js: "const spare = 1;\n"

tsc:
  prints: TS7006
  files:
    package.json: {name: shop, version: 1.0.0}
    tsconfig.json: {compilerOptions: {types: [], lib: [es5], skipLibCheck: true}, include: [src]}
    src/tax.ts: "export const rate = (country) => 19;\n"

go:
  prints: got 19, want 21
  files:
    go.mod: "module example.org/shop\n\ngo 1.21\n"
    tax/tax.go: "package tax\n\nfunc Rate(string) int { return 19 }\n"
    tax/tax_test.go: |
      package tax
      import "testing"
      func check(t *testing.T, country string, want int) {
          if got := Rate(country); got != want { t.Errorf("got %d, want %d", got, want) }
      }
      func TestGerman(t *testing.T) { check(t, "DE", 19) }

cargo:
  prints: "right: 21"
  files:
    Cargo.toml: "[package]\nname = \"shop\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[features]\neu = []\n"
    src/lib.rs: "pub fn rate() -> u32 { 19 }\n#[test]\nfn german() { assert_eq!(rate(), 19); }\n"

cmake:
  prints: rate is 19
  files:
    CMakeLists.txt: |
      cmake_minimum_required(VERSION 3.20)
      project(shop C)
      enable_testing()
      add_executable(tax_test tax.c)
      add_test(NAME german COMMAND tax_test 19)
      add_test(NAME dutch COMMAND tax_test 21)
    tax.c: |
      #include <stdio.h>
      #include <stdlib.h>
      int main(int count, char **words) {
        if (atoi(words[1]) == 19) return 0;
        puts("error: the rate is 19");
        return 1;
      }

maven:
  prints: "expected: <21> but was: <19>"
  files:
    pom.xml: |
      <project>
        <modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>tax</artifactId><version>1</version>
        <properties><maven.compiler.release>17</maven.compiler.release></properties>
        <dependencies><dependency>
          <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.11.4</version>
        </dependency></dependencies>
        <build><plugins>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version>
            <dependencies><dependency>
              <groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId><version>3.5.1</version>
            </dependency></dependencies>
          </plugin>
        </plugins></build>
      </project>
    src/test/java/shop/TaxTest.java: |
      package shop;
      import org.junit.jupiter.api.*;
      class TaxTest {
        @Test void german() { Assertions.assertEquals(19, 19); }
        @Test void dutch() { Assertions.assertEquals(21, Integer.getInteger("rate", 21) == 21 ? 21 : 19); }
      }
