#!/bin/bash
# Builds a guest under build/vm/. Each part is rebuilt only when its sources change.
#   build.sh SUITE ARCHITECTURE
# bookworm amd64 is a bare system to install on. Any other is a stand-in for a Lite image.
set -euo pipefail
source "$(dirname "$0")/common.sh"
suite=$1 architecture=$2 name=$1-$2
repo=$(realpath "$here/../../..")

needs=(mmdebstrap:mmdebstrap mkfs.ext4:e2fsprogs sfdisk:fdisk mcopy:mtools swig:swig cpio:cpio depmod:kmod)
if [[ $architecture == amd64 ]]; then
    needs+=(qemu-system-x86_64:qemu-system-x86 gcc:gcc apt-ftparchive:apt-utils fakeroot:fakeroot)
else
    triplet=${TRIPLETS[$architecture]}
    needs+=(qemu-system-arm:qemu-system-arm arch-test:arch-test fdtput:device-tree-compiler)
    needs+=("$triplet-gcc:crossbuild-essential-$architecture")
fi
for need in "${needs[@]}"; do
    command -v "${need%:*}" > /dev/null || missing+=("${need#*:}")
done
if [[ -v missing ]]; then
    echo "The VM test needs: sudo apt install ${missing[*]}" >&2
    exit 1
fi
mkdir -p "$repo/build/vm"
cd "$repo/build/vm"

# is_stale PART SOURCE...: if so, it is deleted, and `built` must follow the rebuild.
is_stale() {
    part=$1 digest=$(cat "${@:2}" | sha256sum)
    [[ $digest != "$(cat "$part.digest" 2> /dev/null)" ]] && rm -rf "$part" "$part.digest"
}
built() { echo "$digest" > "$part.digest"; }

# A bare system, whose apt source is a folder with the game's libraries.
# shellcheck disable=SC2016  # The hooks are expanded by mmdebstrap's shell.
build_bare_system() {
    mmdebstrap --variant=apt --architectures=amd64 --skip=chroot/mount \
        --aptopt='Acquire::Check-Valid-Until "false"' --dpkgopt=force-unsafe-io \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/man/*' \
        --dpkgopt='path-exclude=/usr/share/locale/*' \
        --include=systemd-sysv,udev,dbus,kmod,procps,sudo,make,python3 \
        --customize-hook="copy-in ${here@Q} /tmp" \
        --customize-hook='cp -r "$1/tmp/image/files/." "$1" && mkdir "$1/srv/apt"' \
        --customize-hook="sync-in archive-$name /srv/apt" \
        --customize-hook="sh \"\$1/tmp/image/system.sh\" \"\$1\" '$packages'" \
        bookworm root.tar
    rm -rf tree
    mkdir tree
    fakeroot sh -ec 'tar -xf root.tar -C tree --numeric-owner; "$0" tree "$1" 1000' \
        "$here/card.sh" "$name.img"
    rm -rf tree root.tar
}

if is_stale "kernel-$architecture" "$here"/{kernel.sh,init,piboard.c}; then
    "$here/kernel.sh" "$architecture" "$part"
    built
fi
if is_stale "archive-$name" "$here/archive.sh"; then
    "$here/archive.sh" "$suite" "$architecture" "$part"
    built
fi
mapfile -t sources < <(find "$here/files" "$here/card.sh" -type f -not -name '*.pyc' | sort)
sources+=("archive-$name.digest")
if [[ $name == bookworm-amd64 ]]; then
    packages=$(PYTHONPATH=$repo/systemd python3 -B -c \
        'from tiltmaze_systemd.packages import PACKAGES; print(*PACKAGES)')
    if is_stale "$name.img" "${sources[@]}" "$here/system.sh" <(echo "$packages"); then
        build_bare_system
        built
    fi
    exit
fi
if is_stale "lite-$name.tar" "$here/lite.sh"; then
    "$here/lite.sh" "$suite" "$architecture" > "$part"
    built
fi
if is_stale "$name.img" "${sources[@]}" "$here/stand_in.sh" "lite-$name.tar.digest"; then
    "$here/stand_in.sh" "lite-$name.tar" "archive-$name" "$part"
    built
fi
