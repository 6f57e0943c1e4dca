#!/bin/bash
# Run by make-image as root inside the image. $1 is "yes", or "no" to stop once the package is in.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
umask 022
cd /run/input
boot=/boot/firmware

add_line() {
    grep -qxF -- "$2" "$1" || printf '%s\n' "$2" >> "$1"
}

install_the_package() {
    # On 32-bit images this names a library for the Pi's own processor, which QEMU is not.
    [[ ! -e /etc/ld.so.preload ]] || mv /etc/ld.so.preload{,.aside}
    apt-get update -o Acquire::Languages=none
    apt-get install --yes --no-install-recommends --no-remove -o Acquire::Languages=none \
        -o Dpkg::Options::=--force-unsafe-io ./tiltmaze.deb
    apt-get clean
    [[ ! -e /etc/ld.so.preload.aside ]] || mv /etc/ld.so.preload{.aside,}
}

move_the_config_to_the_boot_partition() {
    [[ -L /etc/tiltmaze/config.toml ]] && return
    sed 's/^# Check the file with.*/# Save this file under the same name, put the card back in the Pi, and switch on./' \
        /etc/tiltmaze/config.toml > $boot/tiltmaze.toml
    ln -sf $boot/tiltmaze.toml /etc/tiltmaze/config.toml
}

tune_the_firmware() {
    grep -q '^# For tiltmaze' $boot/config.txt || sed -i '/^# Begin tiltmaze/i\
# For tiltmaze. Some HATs use GPIO9 for their display, and there is no camera or monitor to look for.\
[all]\
dtoverlay=spi0-2cs,no_miso\
camera_auto_detect=0\
display_auto_detect=0\
disable_splash=1\
' $boot/config.txt
    # Not "quiet", which Bookworm's first boot takes out.
    grep -q loglevel= $boot/cmdline.txt || sed -i '1s/ rootwait/& loglevel=3/' $boot/cmdline.txt
}

# Masked, not disabled: a first boot enables whatever is only disabled.
mask() {
    local unit
    for unit; do ln -sf /dev/null "/etc/systemd/system/$unit"; done
}

spare_the_card() {
    add_line /etc/fstab 'tmpfs /var/log tmpfs nosuid,nodev,noexec,mode=755,size=16m 0 0'
    sed -i -E '/ vfat /s/ defaults / defaults,noatime /' /etc/fstab
    # Or ext4's journal would write three blocks for the time of each one-block save.
    sed -i -E '/lazytime/! s,^(\S+\s+/\s+ext4\s+\S+),\1\,lazytime,' /etc/fstab

    mask dphys-swapfile.service
    mkdir -p /etc/systemd/system-generators
    mask ../system-generators/{rpi-swap,zram}-generator
    rm -f /var/swap

    local timer
    for timer in /{etc,usr/lib}/systemd/system/timers.target.wants/*.timer; do
        [[ ! -L $timer ]] || mask "${timer##*/}"
    done
    mask cron.service e2scrub_reap.service rpi-eeprom-update.service
}

install_the_package
[[ $1 == yes ]] || exit 0
cp -r --no-preserve=mode files/. /
systemctl --quiet enable tiltmaze.service tiltmaze-coldplug.service tiltmaze-i2c-speed.service
move_the_config_to_the_boot_partition
tune_the_firmware
spare_the_card
mask systemd-firstboot.service keyboard-setup.service
# The mounts can wait for these. A Pi has no EFI, and the other two load when they are used.
mask modprobe@{efi_pstore,dm_mod,loop}.service
