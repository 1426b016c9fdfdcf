version: "2"

run:
  tests: true
  timeout: 10m

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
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
    depguard:
      # Imports run downwards: cmd, then graphql and loader, then graph, then internal's leaves.
      rules:
        graphql:
          files: ["${base-path}/graphql/**", "!$test"]
          deny:
            - { pkg: healthlex/cmd, desc: it lies above graphql }
            - { pkg: healthlex/loader, desc: it lies beside graphql }
        loader:
          files: ["${base-path}/loader/**", "!$test"]
          deny:
            - { pkg: healthlex/cmd, desc: it lies above loader }
            - { pkg: healthlex/graphql, desc: it lies beside loader }
        graph:
          files: ["${base-path}/graph/**", "!$test"]
          deny:
            - { pkg: healthlex/cmd, desc: it lies above graph }
            - { pkg: healthlex/graphql, desc: it lies above graph }
            - { pkg: healthlex/loader, desc: it lies above graph }
        leaves:
          files: ["${base-path}/{internal,config,schema}/**", "!${base-path}/internal/testing/**", "!$test"]
          deny:
            - { pkg: healthlex/cmd, desc: a leaf imports only leaves }
            - { pkg: healthlex/graph, desc: a leaf imports only leaves } # and so graphql
            - { pkg: healthlex/loader, desc: a leaf imports only leaves }
        product:
          files: ["!${base-path}/internal/testing/**", "!$test"]
          deny:
            - { pkg: healthlex/internal/testing, desc: it is for tests }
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
