name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        python: ["3.10", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        name: Install bubblewrap and the shells, and allow user namespaces
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --yes bubblewrap fish zsh
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os == 'macOS'
        name: Install the GNU tools that the specs' own command lines use
        run: |
          brew install bash coreutils findutils gnu-sed grep make
          for tool in coreutils findutils gnu-sed grep make; do
            echo "$(brew --prefix "$tool")/libexec/gnubin" >> "$GITHUB_PATH"
          done
      - run: make check
