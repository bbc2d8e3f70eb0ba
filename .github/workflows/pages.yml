# Tests each push, and publishes the site if it passes.
# In the repository's settings, under Pages, choose "GitHub Actions" as the source.
# For live duels, set the repository variable FOGBOUND_RELAY to an MQTT broker's WebSocket address.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add wasm32-unknown-unknown
      - run: site/build _site ${RELAY:+--relay "$RELAY"}
        env:
          RELAY: ${{ vars.FOGBOUND_RELAY }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  deploy:
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
