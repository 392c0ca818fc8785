name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    # The test servers are Debian 12's packages.
    container:
      image: node:${{ matrix.node }}-bookworm
      # The real hosts run in namespaces, which an ordinary container may not make.
      options: --init --privileged
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
