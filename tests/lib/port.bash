# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash

# A loopback port that nothing listens on, for QEMU, which can't pick its own.
free_port() {
	/usr/bin/python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}
