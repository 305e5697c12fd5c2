# Tests every change, and publishes main to GitHub Pages.
# In the repository's settings, under Pages, choose GitHub Actions as the source.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # This image comes with rustup, Chrome and Firefox.
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      CHROME: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - uses: actions/cache@v4
        with:
          key: rust-${{ hashFiles('rust-toolchain.toml', 'Cargo.lock') }}
          path: |
            ~/.cache/jogcade
            ~/.cargo/registry
            target
      - name: Install Rust and Japanese fonts
        run: |
          rustup toolchain install
          rustup component add clippy rustfmt
          sudo apt-get update
          sudo apt-get install --yes fonts-noto-cjk pulseaudio
      - run: npm test
      - run: npm run lint
      - run: npm run test:package
      - run: npm run build
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
