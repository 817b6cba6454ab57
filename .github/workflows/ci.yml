name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The binary then needs glibc 2.39, which docs/commands.md says.
          - { os: ubuntu-24.04, name: linux-x86_64, binary: life13h }
          # A fresh Windows lacks the C runtime's DLL, so the program carries that code with it.
          - { os: windows-latest, name: windows-x86_64, binary: life13h.exe, flags: -Ctarget-feature=+crt-static }
          - { os: macos-latest, name: macos-arm64, binary: life13h }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      # A fixed release, so that a new lint does not hold up ours.
      - run: rustup toolchain install 1.95 --component clippy,rustfmt --no-self-update && rustup default 1.95
      - run: .ci/run
        if: runner.os == 'Linux'
      - run: cargo test --locked
        if: runner.os != 'Linux'
      - name: Pack the binary
        if: github.ref_type == 'tag'
        env:
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: ${{ matrix.flags }}
        run: |
          cargo build --release --locked
          mkdir life13h
          cp target/release/${{ matrix.binary }} README.md LICENSE life13h
          if [ "$RUNNER_OS" = Windows ]; then
            7z a life13h-${{ matrix.name }}.zip life13h
          else
            tar czf life13h-${{ matrix.name }}.tar.gz life13h
          fi
      - uses: actions/upload-artifact@v7
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.name }}
          path: life13h-${{ matrix.name }}.*

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" life13h-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --target wasm32-unknown-unknown --no-self-update && rustup default 1.95
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web
      - id: deployment
        uses: actions/deploy-pages@v4
