"""Writes a small .cubex to standard output: make.py [OPTION...]. small.cubex is the plain one, and
packed.cubex has the options big-endian and packed."""
import gzip
import struct
import sys
import zlib

options = sys.argv[1:]
order = ">" if "big-endian" in options else "<"

REGIONS = [("main", "app.c", 10, 40, "compiler"), ("solve&lt;2&gt;", "app.c", 50, 70, "compiler"),
           ("!$omp for @app.c:55", "app.c", 55, 60, "openmp"),
           ("!$omp implicit barrier @app.c:60", "app.c", 60, 60, "openmp"),
           ("exchange", "halo.c", 5, 9, "compiler"), ("MPI_Wait", "MPI", -1, -1, "mpi")]
# Each region is called once: main(solve(for(barrier)), exchange(MPI_Wait)). The ids are not the positions.
TREE = ('<cnode id="0" calleeId="0"><cnode id="5" calleeId="1"><cnode id="2" calleeId="2"><cnode id="3" calleeId="3">'
        '</cnode></cnode></cnode><cnode id="1" calleeId="4"><cnode id="4" calleeId="5"/></cnode></cnode>')
INCLUSIVE_ORDER = [0, 1, 4, 2, 3, 5]
# By region, for rank 0's two threads and rank 1's one.
TIME = [[10, 5, 12], [6, 5, 7], [5, 5, 6], [1, 3, 0], [3, 0, 3], [2, 0, 0.5]]
OPERATIONS = [[8e9, 4e9, 12e9], [8e9, 4e9, 12e9], [8e9, 4e9, 12e9], [0, 0, 0], [0, 0, 0], [0, 0, 0]]
VISITS = {0: [1, 0, 1], 5: [7, 0, 9]}
METRICS = [("visits", "EXCLUSIVE", "UINT64", "occ", VISITS),
           ("time", "INCLUSIVE", "DOUBLE", "sec", {at: TIME[node] for at, node in enumerate(INCLUSIVE_ORDER)}),
           ("max_time", "EXCLUSIVE", "MAXDOUBLE", "sec", {0: [99, 99, 99]}),
           ("bytes_put", "EXCLUSIVE", "UINT64", "bytes", {}),
           ("PAPI_FP_OPS", "INCLUSIVE", "UINT64", "#", {at: OPERATIONS[node] for at, node in enumerate(INCLUSIVE_ORDER)})]


def anchor():
    def group(rank, ids):
        return (f'<systemtreenode Id="{rank + 1}"><name>node secret-host{rank}</name><locationgroup Id="{rank}">'
                f"<rank>{rank}</rank><type>process</type>"
                + "".join(f'<location Id="{id}"><rank>{number}</rank><type>thread</type></location>'
                          for number, id in enumerate(ids)) + "</locationgroup></systemtreenode>")

    tree = TREE
    if "deep" in options:
        tree += '<cnode id="6" calleeId="1">' * 5000 + "</cnode>" * 5000
    return ('<?xml version="1.0" encoding="UTF-8"?>\n<cube version="4.4"><attr key="Creator" value="Score-P 8.4"/><metrics>'
            + "".join(f'<metric id="{id}" type="{kind}"><uniq_name>{name}</uniq_name><dtype>{dtype}</dtype>'
                      f"<uom>{unit}</uom></metric>\n" for id, (name, kind, dtype, unit, _) in enumerate(METRICS))
            + "</metrics><program>"
            + "".join(f'<region id="{id}" mod="{file}" begin="{first}" end="{last}"><name>{name}</name>'
                      f"<paradigm>{paradigm}</paradigm></region>\n"
                      for id, (name, file, first, last, paradigm) in enumerate(REGIONS))
            + f'{tree}</program><system><systemtreenode Id="0">{group(1, [2])}{group(0, [0, 1])}'
            + "</systemtreenode></system></cube>\n").encode()


def data(dtype, rows):
    code, convert = ("Q", int) if dtype == "UINT64" else ("d", float)
    rows = [struct.pack(order + code * len(row), *map(convert, row)) for row in rows]
    if "short-data" in options:
        rows.pop()
    if "packed" not in options:
        return b"CUBEX.DATA" + b"".join(rows)
    blocks = [zlib.compress(row) for row in rows]
    table = b"".join(struct.pack(order + "QQQ", 24 * at, sum(map(len, blocks[:at])), len(block))
                     for at, block in enumerate(blocks))
    return b"ZCUBEX.DATA" + struct.pack(order + "Q", len(blocks)) + table + b"".join(blocks)


def member(name, content):
    """With a wrong checksum, as Score-P 9.4 writes it."""
    header = (name.encode().ljust(124, b"\0") + b"%011o\0" % len(content)).ljust(257, b"\0") + b"ustar"
    return header.ljust(512, b"\0") + content + b"\0" * (-len(content) % 512)


archive = b""
for id, (_, _, dtype, _, rows) in enumerate(METRICS):
    if rows:
        index = b"CUBEX.INDEX" + struct.pack(f"{order}IHBI{len(rows)}I", 1, 0, 1, len(rows), *rows)
        archive += member(f"{id}.data", data(dtype, rows.values())) + member(f"{id}.index", index)
archive += member("anchor.xml", gzip.compress(anchor(), mtime=0) if "packed" in options else anchor())
sys.stdout.buffer.write(archive + b"\0" * 1024)
