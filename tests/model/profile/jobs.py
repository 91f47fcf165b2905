"""Made-up profiler output: databases, and jobs of several ranks."""

import json
import sqlite3
from contextlib import closing

HEADER = (
    "Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Wait Time(us),"
    "Input Shapes,Input Data Types,Output Shapes,Output Data Types"
)


def kernel(kind, start, duration, inputs="", outputs="", dtypes="FLOAT;FLOAT>FLOAT", stream=2, step=1):
    before, after = dtypes.split(">")
    if kind.startswith("hcom"):
        return f"{step},N/A,{kind},{kind.partition('__')[0]}_,COMMUNICATION,{start},{duration},0,N/A,N/A,N/A,N/A"
    return f'{step},{stream},{kind},{kind},AI_VECTOR_CORE,{start},{duration},0,"{inputs}",{before},"{outputs}",{after}'


def write_job(folder, computing=(100, 100, 300, 300)):
    """Two pipeline stages. Each rank computes, and then waits in one collective that ends at 400 µs."""
    for rank, time in enumerate(computing):
        output = folder / f"host_{rank}_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
        output.mkdir(parents=True)
        rows = [
            kernel("Exp", 0, time / 2, "64,512", "64,512"),
            kernel("Mul", time / 2, time / 2, "64,512;64,1", "64,512"),
            kernel("hcom_allReduce__7_0_1", time + 10 + rank, 390 - time - rank),
        ]
        (output / "kernel_details.csv").write_text("\n".join([HEADER, *rows, ""]))
        (output.parent / f"profiler_info_{rank}.json").write_text("{}")
        sizes = {"pipeline_model_parallel_size": 2, "world_size": len(computing)}
        (output.parent / "profiler_metadata.json").write_text(json.dumps({"distributed_args": sizes}))
    return folder


def write_database(path, tasks, steps=(), blocks="blockNum"):
    """A task is its type, start, end, the end of its launch call, and its device. Times are nanoseconds."""
    texts = {}

    def id_of(text):
        return texts.setdefault(text, len(texts))

    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(f"""
            CREATE TABLE STRING_IDS (id INTEGER PRIMARY KEY, value TEXT);
            CREATE TABLE TASK (startNs, endNs, deviceId, connectionId, globalTaskId, streamId);
            CREATE TABLE COMPUTE_TASK_INFO (name, globalTaskId, {blocks}, taskType, opType, inputShapes);
            CREATE TABLE COMMUNICATION_OP (opName, startNs, endNs, connectionId, opType);
            CREATE TABLE CANN_API (startNs, endNs, connectionId INTEGER PRIMARY KEY);
            CREATE TABLE TASK_PMU_INFO (globalTaskId, name, value);
        """)
        if steps:
            database.execute("CREATE TABLE STEP_TIME (id, startNs, endNs)")
            database.executemany("INSERT INTO STEP_TIME VALUES (?, ?, ?)", steps)
        for number, (kind, start, end, launched, device) in enumerate(tasks):
            database.execute("INSERT INTO TASK VALUES (?, ?, ?, ?, ?, 2)", (start, end, device, number, number))
            database.execute("INSERT INTO CANN_API VALUES (?, ?, ?)", (launched - 1, launched, number))
            if kind.startswith("hcom"):
                row = (id_of(kind), start, end, number, id_of(kind))
                database.execute("INSERT INTO COMMUNICATION_OP VALUES (?, ?, ?, ?, ?)", row)
                continue
            row = (id_of(kind), number, id_of("AI_VECTOR_CORE"), id_of(kind), id_of('"4,8"'))
            database.execute("INSERT INTO COMPUTE_TASK_INFO VALUES (?, ?, 40, ?, ?, ?)", row)
            counters = [(number, id_of("aiv_total_time"), 900), (number, id_of("aiv_mte2_ratio"), 0.9)]
            database.executemany("INSERT INTO TASK_PMU_INFO VALUES (?, ?, ?)", counters)
        database.executemany("INSERT INTO STRING_IDS VALUES (?, ?)", [(id, text) for text, id in texts.items()])
    return path
