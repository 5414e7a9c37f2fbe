# SPDX-License-Identifier: GPL-2.0-only
"""Reads our Android build files, for want of Bazel and Soong. Run at the top.

kbuild    the Kbuild that Kleaf would write for BUILD.bazel
sources   the C files of Android.bp
generate  runs the genrules that it takes headers from, into gen/
cflags    its compiler flags, with paths under the folder given
"""
import glob
import json
import os
import re
import shlex
import subprocess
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


def blueprint_module(name: str) -> str:
    text = Path("Android.bp").read_text()
    return str(re.findall(rf'^ *name: "{name}",$(.*?)^}}', text, re.M | re.S)[0])


def blueprint_list(key: str, module: str = "socstat") -> list[str]:
    items = re.findall(rf"^ *{key}: \[(.*?)\]", blueprint_module(module), re.M | re.S)[0]
    return list(json.loads(f"[{items.strip().rstrip(',')}]"))


def run_genrule(name: str) -> None:
    command = json.loads(re.findall(r'^ *cmd: (".*"),$', blueprint_module(name), re.M)[0])
    command = command.replace("$(in)", shlex.join(expand(blueprint_list("srcs", name))))
    command = command.replace("$(out)", shlex.join(f"gen/{f}" for f in blueprint_list("out", name)))
    os.makedirs("gen", exist_ok=True)
    subprocess.run(["bash", "-c", command], check=True)


if sys.argv[1] == "kbuild":
    # The file keeps to the part of Starlark that is also Python.
    rules = {"load": lambda *_: None, "glob": expand, "ddk_module": print_kbuild}
    exec(Path("BUILD.bazel").read_text(), rules)
elif sys.argv[1] == "sources":
    print("\n".join(expand(blueprint_list("srcs"))))
elif sys.argv[1] == "generate":
    for rule in blueprint_list("generated_headers"):
        run_genrule(rule)
else:
    folders = [".", "gen", *blueprint_list("local_include_dirs")]
    print(*blueprint_list("cflags"), *("-I" + os.path.join(sys.argv[2], f) for f in folders))
