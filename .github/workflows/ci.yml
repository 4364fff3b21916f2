name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # The test of distributed builds makes network namespaces.
      options: --privileged
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        command: [test, test --slow, lint]
    env:
      CCACHE_DIR: /var/cache/ccache
    steps:
      # Without Git, the next step would download an archive, and some tests clone the checkout.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-${{ strategy.job-index }}-${{ github.sha }}
          restore-keys: ccache-${{ strategy.job-index }}-
      - run: ./dev ${{ matrix.command }}
