# For a tag such as v0.2.0: publishes the page, and attaches it and the command's binaries to that tag's release.
# Pages must be set to deploy from GitHub Actions, and the `github-pages` environment must allow such tags.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: web/build
      - run: install -D -m 644 target/web/foregone.html target/site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - uses: actions/upload-artifact@v4
        with:
          name: asset-page
          path: target/web/foregone.html
          if-no-files-found: error

  # The page carries its own. These are for the libraries of every target.
  notices:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: >-
          cargo about generate --locked --fail --manifest-path cli/Cargo.toml
          --config .github/about.toml --output-file THIRD-PARTY-NOTICES.txt .github/about.hbs
      - uses: actions/upload-artifact@v4
        with:
          name: notices
          path: THIRD-PARTY-NOTICES.txt
          if-no-files-found: error

  command:
    needs: notices
    strategy:
      matrix:
        include:
          # With musl, and with the C runtime linked in, a binary needs nothing installed beside it.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15, target: x86_64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc, flags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo install --locked --path cli --target "$TARGET" --root target/installed --no-track
      - uses: actions/download-artifact@v4
        with:
          name: notices
          path: target/installed/bin
      - name: Pack
        working-directory: target/installed/bin
        run: |
          cp ../../../LICENSE-* .
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "../foregone-$TARGET.zip" ./*
          else
            tar -czf "../foregone-$TARGET.tar.gz" -- *
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: asset-${{ matrix.target }}
          path: target/installed/foregone-*
          if-no-files-found: error

  release:
    needs: [page, command]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: asset-*
          merge-multiple: true
          path: assets
      # The release is there already if the tag was made with it, on the site.
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" assets/* --clobber

  publish:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
