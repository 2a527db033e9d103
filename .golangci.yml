version: "2"
linters:
  default: standard
  enable:
    - dupl
    - exhaustive
    - gocritic
    - lll
    - revive
    - unparam
  settings:
    exhaustive:
      # A switch on a kind names every value, or says in a default what becomes of the rest.
      default-signifies-exhaustive: true
      # The kinds meant are those of semantic/ir, which every stage must keep up with.
      ignore-enum-types: '^(modernc\.org/|xlate/(backends|cmd|frontend|internal|naming|support)|xlate/semantic/([^i]|i[^r]))'
    lll:
      line-length: 120
      tab-width: 4
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
