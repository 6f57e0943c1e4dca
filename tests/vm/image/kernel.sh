#!/bin/bash
# Makes a folder with Bookworm's vmlinuz, and an initrd that holds piboard.ko.
#   kernel.sh ARCHITECTURE FOLDER
set -euo pipefail
source "$(dirname "$0")/common.sh"
architecture=$1
mkdir "$2"
cd "$2"

case $architecture in
    amd64) flavour=amd64 family=x86 ;;
    # Without LPAE, each system call rewrites a register that has QEMU forget all its addresses.
    armhf) flavour=armmp-lpae family=arm ;;
    arm64) flavour=arm64 family=arm64 ;;
esac
in_archive bookworm "amd64,$architecture" "
    abi=\$(apt-cache depends linux-image-$flavour:$architecture | grep -m1 -oP 'image-\K6.*(?=-$flavour)')
    apt-get download linux-kbuild-6.1 linux-headers-\$abi-common busybox-static:$architecture \
        linux-image-\$abi-$flavour:$architecture linux-headers-\$abi-$flavour:$architecture"
unpack tree
version=$(ls tree/lib/modules)
headers=$PWD/tree/usr/src/linux-headers-$version
sed -i "s|/usr/src/|$PWD/tree/usr/src/|" "$headers/Makefile"

mkdir -p module root/{bin,dev,proc,root}
cp "$here/piboard.c" module/
echo 'obj-m := piboard.o' > module/Kbuild
make -s -C "$headers" M="$PWD/module" ARCH=$family CC="${TRIPLETS[$architecture]}-gcc" \
    CROSS_COMPILE="${TRIPLETS[$architecture]}-" modules

files_of() {
    modprobe -d tree -S "$version" --show-depends -a "$@" |
        awk '$1 == "insmod" && !seen[$2]++ { sub(".*/lib/modules", "/lib/modules", $2); print $2 }'
}
depmod -b tree "$version"
files_of virtio_pci virtio_blk virtio_console ext4 vfat nls_cp437 nls_ascii nls_utf8 \
    > root/early-modules
for file in $(cat root/early-modules) $(files_of i2c-dev spidev autofs4 zram) \
    "/lib/modules/$version"/modules.{order,builtin,builtin.modinfo}; do
    install -D -m 644 "tree$file" "root$file"
done
depmod -b root "$version"
cp "$here/init" module/piboard.ko root/
cp tree/bin/busybox root/bin/
(cd root && find . | cpio --create --format=newc --owner=0:0 --quiet) > initrd
mv "tree/boot/vmlinuz-$version" vmlinuz
rm -r tree module root
