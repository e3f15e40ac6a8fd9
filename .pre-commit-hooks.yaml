- id: whyred-check
  name: whyred check
  description: Validate .github/whyred.yml and run its rules' examples.
  entry: whyred check
  language: python
  files: ^\.github/whyred\.ya?ml$
