# SPDX-License-Identifier: GPL-2.0-only
# For bats: board_start, guest and board_stop, as docs/testing.md describes.

# shellcheck source=tests/board/lib/guest.sh
. "$(dirname "${BASH_SOURCE[0]}")/../board/lib/guest.sh"
