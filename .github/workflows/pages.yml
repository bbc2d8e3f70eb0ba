# Publishes the site. In the repository's settings, under Pages, choose "GitHub Actions" as the source.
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
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: site/build _site ${RELAY:+--relay "$RELAY"}
        env:
          RELAY: ${{ vars.FOGBOUND_RELAY }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
