# This only calls the project's own scripts; see "Releasing" in docs/architecture.md.
name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # .ci/run turns off address randomisation for ThreadSanitizer, which the default profile forbids.
      options: --init --shm-size=1g --security-opt seccomp=unconfined
    env:
      BROADPHASE_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git && git config --global safe.directory '*'
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - run: .ci/run
      - run: .ci/package build-package
      - uses: actions/upload-pages-artifact@v3
        with: {path: build-package/site}
      - uses: actions/upload-artifact@v4
        with: {name: downloads, path: build-package/downloads}

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install meson ninja pkgconf sdl2 sdl2_ttf libpng giflib cmocka
      - run: ./run test

  windows:
    runs-on: windows-latest
    defaults:
      run: {shell: 'msys2 {0}'}
    steps:
      - run: git config --global core.autocrlf false
        shell: cmd
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: gcc:p meson:p ninja:p pkgconf:p SDL2:p SDL2_ttf:p libpng:p giflib:p cmocka:p
      - run: ./run test

  pages:
    if: github.ref == 'refs/heads/main'
    needs: debian
    runs-on: ubuntu-latest
    permissions: {pages: write, id-token: write}
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4

  release:
    if: github.ref_type == 'tag'
    needs: debian
    runs-on: ubuntu-latest
    permissions: {contents: write}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: downloads}
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes 'See CHANGELOG.md.' ./*
        env: {GH_TOKEN: '${{ github.token }}'}
