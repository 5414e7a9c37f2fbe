/* SPDX-License-Identifier: GPL-2.0-only */
/* Each takes its own name as argv[0], and returns the exit status. */
#ifndef SOCSTAT_COMMANDS_H
#define SOCSTAT_COMMANDS_H

int calibrate_main(int argc, char **argv);
int check_main(int argc, char **argv);
int delta_main(int argc, char **argv);
int diff_main(int argc, char **argv);
int doctor_main(int argc, char **argv);
int episodes_main(int argc, char **argv);
int export_main(int argc, char **argv);
int metrics_main(int argc, char **argv);
int record_main(int argc, char **argv);
int residency_main(int argc, char **argv);
int serve_main(int argc, char **argv);
int show_main(int argc, char **argv);
int snapshot_main(int argc, char **argv);
int stat_main(int argc, char **argv);
int top_main(int argc, char **argv);
int why_main(int argc, char **argv);

#endif
