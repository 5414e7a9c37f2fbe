# SPDX-License-Identifier: GPL-2.0-only
# Load the module with this number as its gid.

[AID_VENDOR_SOCSTAT]
value: 2998
