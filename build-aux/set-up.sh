# shellcheck shell=bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Finds or installs the compiler and libraries. Sourced with $root set to the top of the tree.

environment=${TPSCALC_ENV:-${root:?}/.env}

say() { printf '%s\n' "$*" >&2; }
die() { say "$@" && exit 1; }
have() { command -v "$1" >/dev/null; }

# The minimum versions repeat meson.build's, which cannot be asked before meson is installed.
system_is_new_enough() {
  have cc && have ninja && have msgfmt && have meson && have pkg-config &&
    version_is_at_least "$(meson --version)" 1.1 &&
    pkg-config --exists 'gtk4 >= 4.14' 'libadwaita-1 >= 1.5' 'glib-2.0 >= 2.80' \
      json-glib-1.0 sqlite3 libsoup-3.0 libarchive expat uchardet
}

version_is_at_least() {
  [[ -n $1 && $(printf '%s\n' "$2" "$1" | sort -V | head -n 1) == "$2" ]]
}

package_manager() {
  local manager
  for manager in apt-get dnf pacman zypper; do
    have "$manager" && echo "$manager" && return
  done
  echo none
}

# What the distribution would install, without an epoch; empty if it cannot tell.
offered_adwaita_version() {
  case $(package_manager) in
    apt-get)
      if [[ $EUID -eq 0 && -z $(apt-cache policy libadwaita-1-dev) ]]; then
        apt-get update -qq >&2
      fi
      LC_ALL=C apt-cache policy libadwaita-1-dev | sed -n 's/ *Candidate: \([0-9].*\)/\1/p'
      ;;
    dnf) dnf -q repoquery --latest-limit 1 --queryformat '%{version}\n' libadwaita-devel ;;
    pacman) LC_ALL=C pacman -Si libadwaita | sed -n 's/^Version *: //p' ;;
    zypper) LC_ALL=C zypper -q info libadwaita-devel | sed -n 's/^Version *: //p' ;;
  esac 2>/dev/null | sed -n '1{s/^[0-9]*://;p}' || true
}

toolchain_packages() {
  case $(package_manager) in
    dnf) echo gcc meson gettext gtk4-devel libadwaita-devel json-glib-devel sqlite-devel libsoup3-devel libarchive-devel expat-devel uchardet-devel ;;
    pacman) echo gcc meson pkgconf gettext glib2-devel gtk4 libadwaita json-glib sqlite libsoup3 libarchive expat uchardet ;;
    zypper) echo gcc meson gettext-tools gtk4-devel libadwaita-devel json-glib-devel sqlite3-devel libsoup-devel libarchive-devel libexpat-devel libuchardet-devel ;;
    # GTK before 4.20 draws the icons through librsvg, which apt only recommends.
    *) echo build-essential meson gettext libgtk-4-dev libadwaita-1-dev libjson-glib-dev libsqlite3-dev libsoup-3.0-dev libarchive-dev libexpat1-dev libuchardet-dev librsvg2-common ;;
  esac
}

install_packages() {
  local as_root=()
  if [[ $EUID -ne 0 ]]; then
    have sudo || return 1
    as_root=(sudo)
  fi
  say "Installing with $(package_manager): $*"
  case $(package_manager) in
    apt-get)
      "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
      ;;
    dnf) "${as_root[@]}" dnf install -y "$@" ;;
    pacman) "${as_root[@]}" pacman -S --needed --noconfirm "$@" ;;
    zypper) "${as_root[@]}" zypper --non-interactive install "$@" ;;
    *) false ;;
  esac >&2
}

# create_environment DIRECTORY FILE: does nothing if DIRECTORY was made from this very FILE.
create_environment() {
  local directory=$1 file=$2 tool
  cmp -s "$file" "$directory/environment.yml" && return
  for tool in micromamba mamba conda; do
    have "$tool" || continue
    say "Installing from conda-forge into $directory, with $tool:"
    say " $(sed -n '/^dependencies/,$s/^  - / /p' "$file" | tr -d '\n')"
    if [[ $tool == micromamba ]]; then
      "$tool" create --yes --quiet --prefix "$directory" --file "$file"
    else
      "$tool" env update --quiet --prefix "$directory" --file "$file"
    fi >&2 || die "$tool could not install these packages."
    cp "$file" "$directory/environment.yml"
    return
  done
  return 1
}

use_environment() {
  local schemas=$environment/share/glib-2.0/schemas
  export PATH=$environment/bin:$PATH
  export PKG_CONFIG_PATH=$environment/lib/pkgconfig:$environment/share/pkgconfig
  # GtkFileDialog aborts without GTK's own schemas.
  [[ -f $schemas/gschemas.compiled ]] || glib-compile-schemas "$schemas"
}

set_up_toolchain() {
  if [[ ! -f $environment/environment.yml ]]; then
    system_is_new_enough && return
    # libadwaita 1.5 itself needs GTK 4.14, so its version speaks for the rest.
    if version_is_at_least "$(offered_adwaita_version)" 1.5; then
      # shellcheck disable=SC2046 # one word for each package
      install_packages $(toolchain_packages) && system_is_new_enough && return
    fi
  fi
  create_environment "$environment" "$root/build-aux/environment.yml" ||
    die "TpsCalc needs a C compiler, meson 1.1, gettext, GTK 4.14, libadwaita 1.5, json-glib, SQLite,
libsoup 3, libarchive, Expat and uchardet. Either install these packages, on a distribution of 2024 or later:
  $(toolchain_packages)
or install micromamba, mamba or conda, and run this again to get them from conda-forge."
  use_environment
}

# The window's tests never draw on the user's own screen.
set_up_virtual_display() {
  local packages
  have Xvfb && return
  case $(package_manager) in
    dnf) packages=(xorg-x11-server-Xvfb) ;;
    pacman) packages=(xorg-server-xvfb) ;;
    zypper) packages=(xorg-x11-server-Xvfb) ;;
    *) packages=(xvfb) ;;
  esac
  install_packages "${packages[@]}" || die "The tests need a virtual display. Install: ${packages[*]}"
}
