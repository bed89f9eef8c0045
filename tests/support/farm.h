/* Coordinators and workers in the background of a sandboxed test, and the results that they make.
 */
#pragma once

#include "tests/support/sandbox.h"

#include <signal.h>

/** Like SandboxSuite, with toyfarm on the PATH. Whatever still runs at the end is killed. */
#define FarmSuite(name) TestSuite(name, .init = farm_enter, .fini = farm_leave, .timeout = 240)

void farm_enter(void);
void farm_leave(void);

/** Starts one command, with its output appended to the file @log. */
pid_t start(const char *log, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Sends @signal unless it is 0, waits for the end, and returns the status as a shell would. */
int finish(pid_t process, int signal);

/** Repeats a line of shell until it succeeds; the test fails if that takes a minute. */
void await(const char *format, ...) G_GNUC_PRINTF(1, 2);

/** Starts a toy coordinator on a free port, logging to coordinator.log. Commands then find it. */
pid_t start_coordinator(const char *options);

/** Submits a toy job, and returns its id. */
const char *submit(const char *arguments);

/** A number in the status of job @id. */
double job_figure(const char *id, const char *key);

/** All the values of a dataset in row-major order. They last until the test ends. */
const double *dataset(const char *path, const char *name);

/** Runs @job, a file with any options, on one thread into one.h5, and on two workers over TCP. */
void assert_same_bytes_on_workers(const char *job);
