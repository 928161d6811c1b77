#!/bin/sh
# Unpacks Godot from Debian's unstable suite into a folder, without touching the system's packages, and prints the path of
# the program. It needs Debian's apt. Elsewhere, get Godot from godotengine.org.
set -eu
mkdir -p "${1:?Usage: get-godot.sh FOLDER}"
folder=$(cd "$1" && pwd)
program="$folder/godot"

if [ ! -x "$program" ]; then
  work="$folder/apt"
  mkdir -p "$work/lists/partial" "$work/archives/partial" "$work/parts"
  touch "$work/status"
  # The mirror that this computer uses already.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | head -n 1)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?apt has no Debian mirror} sid main" >"$work/sources.list"
  cat >"$work/apt.conf" <<CONF
Dir::Etc::SourceList "$work/sources.list";
Dir::Etc::SourceParts "$work/parts";
Dir::State::Lists "$work/lists";
Dir::State::status "$work/status";
Dir::Cache "$work";
CONF
  apt-get -qq -c "$work/apt.conf" update >&2
  apt-get -qq -c "$work/apt.conf" install --download-only --no-install-recommends godot >&2
  for package in "$work"/archives/*.deb; do dpkg-deb --extract "$package" "$folder/root"; done
  rm -r "$work"

  # That suite has a newer C library than the system, so Godot runs on the loader that came with it.
  for loader in "$folder"/root/usr/lib/*-linux-gnu/ld-linux*; do libraries=$(dirname "$loader"); done
  cat >"$program" <<SH
#!/bin/sh
exec "$loader" --library-path "$libraries:$libraries/pulseaudio" "$folder/root/usr/bin/godot" "\$@"
SH
  chmod +x "$program"
fi
"$program" --headless --version >&2
echo "$program"
