version: "2"

run:
  tests: true
  timeout: 10m

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - nilnesserr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      # Messages to a terminal have nowhere to report a failure, and buffered writers report theirs on Flush.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # ST1005 takes an error that starts with a proper noun (Java, Maven) for a capitalised one.
      checks: [all, -ST1000, -ST1005]
  exclusions:
    presets:
      - comments
    rules:
      # Closing what was only read cannot lose data. Writers check Close where it is not deferred.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\('

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
