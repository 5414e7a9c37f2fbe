# SPDX-License-Identifier: GPL-2.0-only
"""Reads our Android build files, for want of Bazel and Soong. Run at the top.

kbuild    the Kbuild that Kleaf would write for BUILD.bazel
sources   the C files of Android.bp
cflags    its compiler flags, with paths under the folder given
"""
import glob
import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any, Sequence


def expand(patterns: Sequence[str], exclude: Sequence[str] = ()) -> list[str]:
    found: set[str] = set()
    for pattern in patterns:
        found.update(glob.glob(pattern, recursive=True) or sys.exit(f"no {pattern}"))
    return sorted(found - set(expand(exclude) if exclude else ()))


def print_kbuild(**module: Any) -> None:
    name = module["out"].removesuffix(".ko")
    print(f"obj-m += {name}.o")
    for source in module["srcs"]:
        if source.endswith(".c"):
            print(f"{name}-y += {source[:-2]}.o")
    for folder in module["includes"]:
        print(f"ccflags-y += -I$(src)/{folder}")
    for define in module["local_defines"]:
        print(f"ccflags-y += {shlex.quote('-D' + define)}")


def blueprint_list(key: str) -> list[str]:
    text = Path("Android.bp").read_text().partition("cc_binary")[2]
    items = re.findall(rf"^ *{key}: \[(.*?)\]", text, re.M | re.S)[0]
    return list(json.loads(f"[{items.strip().rstrip(',')}]"))


if sys.argv[1] == "kbuild":
    # The file keeps to the part of Starlark that is also Python.
    rules = {"load": lambda *_: None, "glob": expand, "ddk_module": print_kbuild}
    exec(Path("BUILD.bazel").read_text(), rules)
elif sys.argv[1] == "sources":
    print("\n".join(expand(blueprint_list("srcs"))))
else:
    folders = [".", *blueprint_list("local_include_dirs")]
    print(*blueprint_list("cflags"), *("-I" + os.path.join(sys.argv[2], f) for f in folders))
