#!/bin/sh
# Installs what an unpacked package needs to run, at the checkout's locked versions: install-production.sh FOLDER
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
cd "$1"
cp "$checkout/package-lock.json" "$checkout/.npmrc" .
# `--omit=dev` would keep the Prisma CLI and TypeScript, which are also optional peers of what runs.
# `--omit=optional` would drop those, and with them the addon that lowers the priority of background threads.
npm pkg delete devDependencies
npm prune --package-lock-only --ignore-scripts --no-audit --offline --loglevel=error
npm ci --ignore-scripts --no-audit --prefer-offline --loglevel=error
