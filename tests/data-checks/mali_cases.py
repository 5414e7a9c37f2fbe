# SPDX-License-Identifier: GPL-2.0-only
"""Random dumps of every Mali product, and the totals that Arm's data gives them.

Usage: mali_cases.py DATA FOLDER

Writes the dumps into FOLDER, with a list of mali-feed's arguments for each
product, and prints the records that the snapshot must then hold.
"""
import ast
import csv
import operator
import random
import struct
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterator
from xml.etree import ElementTree

HEADER_WORDS = 4
DUMPS = 6
BUS_BYTES = 32
CORE_MASK = 0b1011
FRONT, TILER, MEMORY, SHADER, UNUSED = range(5)
V4_BLOCKS = [SHADER, SHADER, UNUSED, SHADER, TILER, MEMORY, UNUSED, FRONT]
V5_BLOCKS = [FRONT, TILER, MEMORY, MEMORY, SHADER, SHADER, UNUSED, SHADER]
BLOCK_NAMES = {
    "frontend": FRONT, "GPU Front-end": FRONT, "tiler": TILER, "Tiler": TILER,
    "memsys": MEMORY, "Memory System": MEMORY, "shader": SHADER, "Shader Core": SHADER,
}

# A portable counter is the sum of those of these that Arm defines for the GPU.
PORTABLE = {
    "active_cycles": "GPUActiveCy",
    "fragment_queue_active_cycles": "FragQueueActiveCy MainQueueActiveCy",
    "non_fragment_queue_active_cycles":
        "NonFragQueueActiveCy VertQueueActiveCy BinningQueueActiveCy CompQueueActiveCy",
    "vertex_queue_active_cycles": "VertQueueActiveCy BinningQueueActiveCy",
    "compute_queue_active_cycles": "CompQueueActiveCy",
    "tiler_active_cycles": "TilerActiveCy",
    "l2_read_lookups": "L2CacheRdLookup",
    "l2_write_lookups": "L2CacheWrLookup",
    "external_reads": "ExtBusRd",
    "external_writes": "ExtBusWr",
    "external_read_stall_cycles": "ExtBusRdStallCy",
    "external_write_stall_cycles": "ExtBusWrStallCy",
    "external_read_bytes": "ExtBusRdBy",
    "external_write_bytes": "ExtBusWrBy",
    "fragment_jobs": "FragQueueJob MainQueueJob",
    "non_fragment_jobs": "NonFragQueueJob VertQueueJob BinningQueueJob CompQueueJob",
    "pixels": "GPUPix",
    "primitives": "GeomTotalPrim",
    "visible_primitives": "GeomVisiblePrim",
    "culled_primitives": "GeomTotalCullPrim",
    "tiles": "FragTile",
    "unchanged_tiles": "FragTileKill",
    "rasterized_quads": "FragRastQd",
    "early_z_tested_quads": "FragEZSTestQd",
    "early_z_killed_quads": "FragEZSKillQd",
    "late_z_tested_quads": "FragLZSTestQd",
    "late_z_killed_quads": "FragLZSKillQd",
    "shader_active_cycles": "CoreActiveCy",
    "shader_fragment_cycles": "FragActiveCy MainActiveCy",
    "shader_non_fragment_cycles": "NonFragActiveCy CompOrBinningActiveCy",
    "shader_instructions": "EngInstr EngArithInstr",
    "shader_diverged_instructions": "EngDivergedInstr",
    "shader_arithmetic_cycles": "ALUIssueCy",
    "shader_load_store_cycles": "LSIssueCy",
    "shader_texture_cycles": "TexFiltIssueCy",
    "read_latency_0_127_beats": "ExtBusRdLat0",
    "read_latency_128_191_beats": "ExtBusRdLat128",
    "read_latency_192_255_beats": "ExtBusRdLat192",
    "read_latency_256_319_beats": "ExtBusRdLat256",
    "read_latency_320_383_beats": "ExtBusRdLat320",
    "read_latency_384_up_beats": "ExtBusRdLat384",
}
OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add, ast.Sub: operator.sub,
    ast.Mult: operator.mul, ast.Div: operator.floordiv,
}


@dataclass
class Product:
    id: int
    model: str
    blocks: list[int]
    words: int = 64
    # By name: block, index, shift.
    counters: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    # By Arm's machine name. Arm has none for Midgard.
    definitions: dict[str, ElementTree.Element] = field(default_factory=dict)


def midgard_products(data: Path) -> list[Product]:
    products: dict[str, Product] = {}
    with open(data / "midgard/midgard_counters.csv", encoding="ascii") as rows:
        for row in csv.DictReader(rows):
            gpu, name, index = row["gpu"], row["name"], int(row["index"])
            product = products.setdefault(gpu, Product(
                int(row["product_id"], 16), f"Mali-T{gpu[1:3]}0",
                V4_BLOCKS if gpu in ("t60x", "t62x", "t72x") else V5_BLOCKS))
            if name in product.counters:
                name += f"_{index}"
            if index >= HEADER_WORDS:
                product.counters[name] = (BLOCK_NAMES[row["block"]], index, 0)
    return list(products.values())


def later_products(data: Path) -> Iterator[Product]:
    library = data / "libGPUCounters"
    definitions = [definition for path in library.glob("counterinfo/*.xml")
                   for definition in ElementTree.parse(path).getroot()]
    for info in ElementTree.parse(library / "Mali-ProductInfo.xml").getroot():
        key = info.findtext("DatabaseKey")
        for product_id in info.findall("Id"):
            product = Product(int(product_id.text or "", 16),
                              info.findtext("Name", "").replace(" ", "-"), V5_BLOCKS)
            for block in ElementTree.parse(library / f"hardwarelayout/{key}.xml").getroot():
                product.words = int(block.attrib["size"])
                for counter in block:
                    product.counters[counter.attrib["name"]] = (
                        BLOCK_NAMES[block.attrib["type"]],
                        int(counter.attrib["index"]), int(counter.get("shift", "0")))
            product.definitions = {
                definition.findtext("MachineName", ""): definition
                for definition in definitions
                if key in (gpu.text for gpu in definition.iter("GPU"))}
            yield product


def evaluate(product: Product, raw: dict[str, int], machine_name: str) -> int:
    def value(node: ast.expr) -> int:
        if isinstance(node, ast.Name):
            return evaluate(product, raw, node.id)
        if isinstance(node, ast.BinOp):
            return OPERATORS[type(node.op)](value(node.left), value(node.right))
        if isinstance(node, ast.Call):
            values = [value(argument) for argument in node.args]
            return {"min": min(values), "max": max(values)}[ast.unparse(node.func)]
        return int(ast.literal_eval(node))

    if machine_name == "MaliConfigExtBusBeatSize":
        return BUS_BYTES
    definition = product.definitions[machine_name]
    if equation := definition.findtext("Equation"):
        return value(ast.parse(" ".join(equation.split()), mode="eval").body)
    return next(raw[source.text] for source in definition
                if source.tag in ("SourceName", "SourceAlias") and source.text in raw)


def records_of_dump(product: Product, dump: list[list[int]]) -> Iterator[tuple[str, int]]:
    raw = {name: sum(words[index] for words, kind in zip(dump, product.blocks)
                     if kind == block) << shift
           for name, (block, index, shift) in product.counters.items()}
    for name, count in raw.items():
        yield f"gpu_raw {name}", count
    for name, parts in PORTABLE.items():
        for part in parts.split():
            if "Mali" + part in product.definitions:
                yield f"gpu_counter {name}", max(0, evaluate(product, raw, "Mali" + part))


def main(data: Path, folder: Path) -> None:
    rng = random.Random(1)
    with open(folder / "products", "w", encoding="ascii") as listing:
        for product in midgard_products(data) + list(later_products(data)):
            device, slices = f"{product.id:#06x}", product.blocks.count(MEMORY)
            totals: Counter[str] = Counter()
            for number in range(DUMPS):
                # Of every size, so that either side of a difference may lead.
                dump = [[rng.getrandbits(rng.randint(12, 32)) for _ in range(product.words)]
                        for _ in product.blocks]
                (folder / f"{device}.{number}").write_bytes(
                    b"".join(struct.pack(f"<{len(words)}I", *words) for words in dump))
                for record, count in records_of_dump(product, dump):
                    totals[record] += count
            print(device, f"cores={CORE_MASK} slices={slices} l2=0x08000000", file=listing)
            print(device, "gpu", product.model, CORE_MASK.bit_count(), slices, BUS_BYTES)
            for record, count in totals.items():
                print(device, record, count)


main(Path(sys.argv[1]), Path(sys.argv[2]))
