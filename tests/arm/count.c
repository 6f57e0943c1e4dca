/* A QEMU plugin that prints how many guest instructions ran. Exact for one thread.
 * It also prints the count so far whenever the guest calls getppid, and a guest that
 * puts an eventfd at COUNTER_FD can read the count from it. */
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/eventfd.h>

/* Distributions do not ship qemu-plugin.h. This is the part of it that version 1 needs. */
typedef uint64_t plugin_id;
struct block;
enum { INLINE_ADD_U64 };
typedef void syscall_cb(plugin_id, unsigned, int64_t, uint64_t, uint64_t, uint64_t, uint64_t,
			uint64_t, uint64_t, uint64_t, uint64_t);
void qemu_plugin_register_vcpu_syscall_cb(plugin_id, syscall_cb *);
void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id, void (*)(plugin_id, struct block *));
void qemu_plugin_register_vcpu_tb_exec_inline(struct block *, int, void *, uint64_t);
void qemu_plugin_register_atexit_cb(plugin_id, void (*)(plugin_id, void *), void *);
size_t qemu_plugin_tb_n_insns(const struct block *);

int qemu_plugin_version = 1;

enum { ARM_READ = 3, ARM_GETPPID = 64, COUNTER_FD = 200 };

static uint64_t executed;

static void count_block(plugin_id id, struct block *block)
{
	size_t length = qemu_plugin_tb_n_insns(block);

	qemu_plugin_register_vcpu_tb_exec_inline(block, INLINE_ADD_U64, &executed, length);
}

static void report_so_far(plugin_id id, unsigned cpu, int64_t call, uint64_t a, uint64_t b,
			  uint64_t c, uint64_t d, uint64_t e, uint64_t f, uint64_t g, uint64_t h)
{
	if (call == ARM_GETPPID)
		fprintf(stderr, "so far %" PRIu64 "\n", executed);
	else if (call == ARM_READ && a == COUNTER_FD)
		eventfd_write(COUNTER_FD, executed);
}

static void report(plugin_id id, void *unused)
{
	fprintf(stderr, "insns %" PRIu64 "\n", executed);
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv)
{
	qemu_plugin_register_vcpu_tb_trans_cb(id, count_block);
	qemu_plugin_register_vcpu_syscall_cb(id, report_so_far);
	qemu_plugin_register_atexit_cb(id, report, NULL);
	return 0;
}
