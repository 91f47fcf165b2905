"""CPU time to read each format, at growing sizes. Linear reading costs the same for each node at every size.

The last line sets our reading of AscGraphDef text, lifting included, against protobuf's own parsing of the same text.
Run: python -m tests.benchmarks.formats
"""

import tempfile
import time
from functools import partial
from pathlib import Path

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format

from ascmodel import load, save
from ascmodel.formats.graphdef.schema import SCHEMA
from tests.model.formats.dump_samples import WRITERS, chain

SIZES = (100, 1000, 10_000)


def seconds(job, runs=3):
    times = []
    for _ in range(runs):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def write(form, size, folder):
    path = folder / f"{size}{form}"
    if form in WRITERS:
        path.write_text(WRITERS[form](chain(size)))
    else:
        save(chain(size), path)
    return path


def protobuf_class():
    field = descriptor_pb2.FieldDescriptorProto
    types = {"int": field.TYPE_INT64, "enum": field.TYPE_INT64, "bool": field.TYPE_BOOL, "float": field.TYPE_FLOAT}
    file = descriptor_pb2.FileDescriptorProto(name="peer.proto")
    for kind, fields in SCHEMA.items():
        message = file.message_type.add(name=kind)
        for name, each in fields.items():
            typed = (
                {"type_name": each.kind} if each.kind in SCHEMA else {"type": types.get(each.kind, field.TYPE_BYTES)}
            )
            label = field.LABEL_REPEATED if each.repeated else field.LABEL_OPTIONAL
            message.field.add(name=name, number=each.number, label=label, **typed)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("AscGraphDef"))


def main(folder):
    print(f"{'µs per node':<12}" + "".join(f"{size:>9}" for size in SIZES) + "   largest file")
    for form in (".ascg", ".pbtxt", ".pb", *WRITERS, ".py"):
        paths = [write(form, size, folder) for size in SIZES]
        times = [seconds(partial(load, path)) for path in paths]
        cells = "".join(f"{elapsed / size * 1e6:9.0f}" for elapsed, size in zip(times, SIZES, strict=True))
        print(f"{form:<12}{cells}   {paths[-1].stat().st_size / 2**20:.1f} MiB in {times[-1]:.2f} s", flush=True)
    path, peer = folder / "1000.pbtxt", protobuf_class()
    ratio = seconds(lambda: text_format.Parse(path.read_text(), peer())) / seconds(partial(load, path))
    print(f"AscGraphDef text: {ratio:.1f} times as fast as protobuf's text_format")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
