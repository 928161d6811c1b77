#!/bin/sh
# Installs conda-forge's .NET SDK into a folder, and prints the path of the program. It needs micromamba. If there is no Mono,
# it installs Debian's too. Elsewhere, get the SDK from dotnet.microsoft.com and Mono from mono-project.com.
set -eu
mkdir -p "${1:?Usage: get-dotnet.sh FOLDER}"
folder="$(cd "$1" && pwd)/sdk"
program="$folder/lib/dotnet/dotnet"

if [ ! -x "$program" ]; then
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "dotnet-sdk=10" >&2
fi
if ! command -v "${STATEWOOD_MONO:-mono}" >/dev/null; then
  if [ "$(id -u)" = 0 ]; then as_root=env; else as_root="sudo env"; fi
  $as_root apt-get -qq update >&2
  $as_root DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends mono-devel >&2
fi
DOTNET_CLI_TELEMETRY_OPTOUT=1 "$program" --list-sdks >&2
echo "$program"
