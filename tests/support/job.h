/* The least that a shell does for a foreground job. Without it the program's process group would
 * be an orphan, which the kernel never suspends. */
#ifndef SUPPORT_JOB_H
#define SUPPORT_JOB_H

/* Takes `terminal` as the controlling one and runs `argv` on it. Writes ints to `report`: the
 * job's process id, and then each status that waitpid gives. */
_Noreturn void job_supervise(int terminal, int report, char *const argv[]);

#endif
