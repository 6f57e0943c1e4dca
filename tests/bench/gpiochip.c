/* Preloaded, this stands for the kernel's /dev/gpiochip0, so that the real lgpio runs off a Pi.
 * Every input is high, and a request's file is one that never has an edge to read. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

static __u64 flags_of[GPIO_V2_LINES_MAX];

int open(const char *path, int flags, ...)
{
	va_list rest;

	va_start(rest, flags);
	int mode = va_arg(rest, int);
	va_end(rest);
	if (!strcmp(path, "/dev/gpiochip0"))
		path = "/dev/null";
	return syscall(SYS_openat, AT_FDCWD, path, flags | O_LARGEFILE, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int ioctl(int file, unsigned long request, void *argument)
{
	struct gpio_v2_line_request *lines = argument;
	struct gpio_v2_line_info *line = argument;
	struct gpio_v2_line_values *values = argument;

	switch ((unsigned)request) {
	case GPIO_GET_CHIPINFO_IOCTL:
		*(struct gpiochip_info *)argument =
			(struct gpiochip_info){ "gpiochip0", "pinctrl-bcm2835", 54 };
		return 0;
	case GPIO_V2_GET_LINE_IOCTL:
		for (unsigned each = 0; each < lines->num_lines; each++)
			flags_of[lines->offsets[each]] = lines->config.flags;
		lines->fd = eventfd(0, EFD_CLOEXEC);
		return 0;
	case GPIO_V2_GET_LINEINFO_IOCTL:
		line->flags = flags_of[line->offset];
		return 0;
	case GPIO_V2_LINE_GET_VALUES_IOCTL:
		values->bits = values->mask;
		return 0;
	case GPIO_V2_LINE_SET_VALUES_IOCTL:
		return 0;
	default:
		return syscall(SYS_ioctl, file, request, argument);
	}
}
