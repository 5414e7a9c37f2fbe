// SPDX-License-Identifier: GPL-2.0-only
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <termios.h>
#include <unistd.h>

#include "base/file.h"
#include "base/screen.h"

/* A terminal that has no second screen, such as a VT100, ignores those two codes. */
#define ENTER "\033[?1049h\033[?25l\033[H\033[J"
#define LEAVE "\033[?25h\033[?1049l"
#define HOME "\033[H"
#define CLEAR_LINE "\033[K"
#define CLEAR_BELOW "\033[J"
#define DEFAULT_ROWS 24

static struct {
	int signal_fd;
	bool entered, reads_keys;
	struct termios before;
} terminal;

void terminal_block_signals(void)
{
	static const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGTSTP };
	sigset_t signals;

	sigemptyset(&signals);
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaddset(&signals, numbers[i]);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	terminal.signal_fd = signalfd(-1, &signals, SFD_CLOEXEC);
	if (terminal.signal_fd < 0 || atexit(terminal_leave))
		die("cannot wait for signals");
}

static void send_codes(const char *codes)
{
	file_write(STDOUT_FILENO, &(struct text){ .data = (char *)codes, .length = strlen(codes) });
}

void terminal_enter(void)
{
	const char *type = getenv("TERM");
	struct termios keys;

	if (!isatty(STDOUT_FILENO) || (type && !strcmp(type, "dumb")))
		return;
	terminal.entered = true;
	terminal.reads_keys = !tcgetattr(STDIN_FILENO, &terminal.before);
	if (terminal.reads_keys) {
		keys = terminal.before;
		keys.c_lflag &= ~(ICANON | ECHO);
		keys.c_cc[VMIN] = 1;
		keys.c_cc[VTIME] = 0;
		tcsetattr(STDIN_FILENO, TCSANOW, &keys);
	}
	send_codes(ENTER);
}

void terminal_leave(void)
{
	if (terminal.entered)
		send_codes("\n" LEAVE);
	if (terminal.reads_keys)
		tcsetattr(STDIN_FILENO, TCSANOW, &terminal.before);
	terminal.entered = false;
	terminal.reads_keys = false;
}

/* A serial line doesn't know its size. */
static size_t dimension(size_t reported, const char *variable, size_t fallback)
{
	const char *digits = getenv(variable);
	uint64_t value;

	if (reported)
		return reported;
	return digits && parse_u64(digits, &value) && value && value <= UINT16_MAX ? value :
										     fallback;
}

struct screen terminal_screen(size_t *rows)
{
	struct screen screen = screen_for(STDOUT_FILENO);
	struct winsize size = { 0 };

	ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
	*rows = dimension(size.ws_row, "LINES", DEFAULT_ROWS);
	/* After a character in the last column, terminals differ in where the cursor is. */
	screen.columns = dimension(size.ws_col, "COLUMNS", SCREEN_COLUMNS) - 1;
	screen.cuts = true;
	return screen;
}

void terminal_show(struct screen *screen, size_t rows)
{
	const char *line = text_string(&screen->text);
	struct text out = { 0 };

	text_add(&out, terminal.entered ? HOME : "");
	for (size_t row = 0; row < rows && *line; row++) {
		const size_t length = strcspn(line, "\n");

		text_printf(&out, "%s%.*s%s", row ? "\n" : "", (int)length, line,
			    terminal.entered ? CLEAR_LINE : "");
		line += length + !!line[length];
	}
	text_add(&out, terminal.entered ? CLEAR_BELOW : "\n\n");
	print_text(&out);
	text_free(&screen->text);
}

static enum terminal_event take_signal(void)
{
	struct signalfd_siginfo signal;

	if (read(terminal.signal_fd, &signal, sizeof(signal)) != sizeof(signal))
		return TERMINAL_QUIT;
	if (signal.ssi_signo == SIGTSTP) {
		terminal_leave();
		raise(SIGSTOP);
		terminal_enter();
	} else if (signal.ssi_signo != SIGWINCH) {
		return TERMINAL_QUIT;
	}
	return TERMINAL_REDRAW;
}

enum terminal_event terminal_wait(uint64_t due_ns)
{
	for (;;) {
		struct pollfd files[] = { { .fd = terminal.signal_fd, .events = POLLIN },
					  { .fd = terminal.reads_keys ? STDIN_FILENO : -1,
					    .events = POLLIN } };
		const uint64_t now = monotonic_ns();
		char key;

		poll(files, COUNT_OF(files),
		     now < due_ns ? (int)((due_ns - now) / MILLION + 1) : 0);
		if (files[0].revents) {
			const enum terminal_event event = take_signal();

			if (event == TERMINAL_QUIT || terminal.entered)
				return event;
		} else if (files[1].revents) {
			if (read(STDIN_FILENO, &key, 1) != 1 || key == 'q' || key == 'Q')
				return TERMINAL_QUIT;
		} else if (now >= due_ns) {
			return TERMINAL_TIMEOUT;
		}
	}
}
