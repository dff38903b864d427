"""Writes the first rows of MNIST in each form, with the libraries that people use for it.

Usage: forms.py MNIST_FOLDER OUT_FOLDER TRAINING_ROWS
"""

# pyarrow declares no types for its writers.
# mypy: disable-error-code="attr-defined, no-untyped-call"

import gzip
import io
import struct
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
from numpy.typing import NDArray
from PIL import Image
from sklearn.datasets import dump_svmlight_file

Bytes = NDArray[np.uint8]


def read_idx(path: Path) -> Bytes:
    content = gzip.decompress(path.read_bytes())
    rank = content[3]
    shape = struct.unpack_from(f">{rank}I", content, 4)
    return np.frombuffer(content, np.uint8, offset=4 + 4 * rank).reshape(shape)


def write_idx(path: Path, array: Bytes) -> None:
    header = struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape)
    path.write_bytes(gzip.compress(header + array.tobytes(), compresslevel=1))


def png(image: Bytes) -> bytes:
    out = io.BytesIO()
    Image.fromarray(image).save(out, "png", compress_level=1)
    return out.getvalue()


def write_part(out: Path, part: str, images: Bytes, labels: Bytes) -> None:
    def file(form: str, name: str) -> Path:
        path = out / form / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    write_idx(file("idx", f"{part}-images-idx3-ubyte.gz"), images)
    write_idx(file("idx", f"{part}-labels-idx1-ubyte.gz"), labels)

    rows = images.reshape(len(images), -1)
    columns = {f"pixel{i}": column for i, column in enumerate(rows.T.copy())}
    wide = pa.table({"label": labels} | columns)
    pyarrow.csv.write_csv(wide, file("csv", f"{part}.csv"))
    pq.write_table(wide, file("parquet-columns", f"{part}.parquet"))

    arrays = pa.FixedSizeListArray.from_arrays(rows.ravel(), rows.shape[1])
    table = pa.table({"features": arrays, "label": labels})
    pq.write_table(table, file("parquet-array", f"{part}.parquet"))

    pngs = [png(image) for image in images]
    table = pa.table({"image": [{"bytes": p, "path": ""} for p in pngs], "label": labels})
    pq.write_table(table, file("parquet-png", f"{part}.parquet"))
    for i, (content, label) in enumerate(zip(pngs, labels, strict=True)):
        file("png-folders", f"{part}/{label}/{i}.png").write_bytes(content)

    libsvm = str(file("libsvm", f"{part}.libsvm"))
    dump_svmlight_file(rows.astype(np.int32), labels.astype(np.int32), libsvm, zero_based=False)


def main(mnist: Path, out: Path, training_rows: int) -> None:
    arrays: dict[str, Bytes] = {}
    for part, stored, count in (
        ("train", "train", training_rows),
        ("test", "t10k", training_rows // 6),
    ):
        images = read_idx(mnist / f"{stored}-images-idx3-ubyte.gz")[:count]
        labels = read_idx(mnist / f"{stored}-labels-idx1-ubyte.gz")[:count]
        write_part(out, part, images, labels)
        arrays |= {f"x_{part}": images, f"y_{part}": labels}
    (out / "npz").mkdir()
    np.savez_compressed(out / "npz" / "mnist.npz", allow_pickle=False, **arrays)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
