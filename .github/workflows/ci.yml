name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # .ci/run installs Debian 12's Chromium and PostgreSQL 15, and Ubuntu has neither as a package.
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v4
      - name: Install micromamba, with which .ci/run gets MinIO
        run: |
          curl -fsSL --retry 3 -o /usr/local/bin/micromamba \
            https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
          chmod +x /usr/local/bin/micromamba
      - run: .ci/run

  # What an office computer does: a bare clone, the embedded database, a first day, backups and a kill.
  windows:
    runs-on: windows-2022
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: node scripts/bootstrap.js --browser
      - run: npx prettier --check --log-level warn .
      - run: npx vitest run tests/unit tests/api/embedded tests/api/database tests/api/attachments tests/api/doctor
      - run: npx playwright test first-day command-line
