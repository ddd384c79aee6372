#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image. The ZIP's files are then in /autograder/source:
# these two scripts, the package as hdlab-VERSION.tgz, and the instructor's copy as lab.json.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

packages=(hdlab-*.tgz)
if [[ ${#packages[@]} -ne 1 || ! -f ${packages[0]} || ! -f lab.json ]]; then
  echo "The ZIP must hold one hdlab-VERSION.tgz and the instructor's copy as lab.json, both at its top level." >&2
  exit 1
fi
mkdir -p hdlab node/bin
tar -xzf "${packages[0]}" -C hdlab --strip-components=1

# Ubuntu 22.04, the default image, packages Node 12, which is too old.
if node -e 'const [a, b] = process.versions.node.split("."); process.exit(+!(a > 22 || b >= { 20: 19, 22: 12 }[a]))' 2>/dev/null; then
  ln -sf "$(command -v node)" node/bin/node
else
  command -v curl >/dev/null || { apt-get update && apt-get install -y curl ca-certificates; }
  releases=${NODE_RELEASES:-https://nodejs.org/dist/latest-v22.x}
  processor=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  curl -fsSL "$releases/SHASUMS256.txt" | grep -- "-linux-$processor\.tar\.gz$" >node.sha256
  read -r _ archive <node.sha256
  curl -fsSLO "$releases/$archive"
  sha256sum --check node.sha256
  tar -xzf "$archive" -C node --strip-components=1
  rm "$archive" node.sha256
fi

# An assignment that cannot be graded with stops the build, before any student hands in.
node/bin/node hdlab/dist/cli/hdlab.js assignment copy lab.json >/dev/null
