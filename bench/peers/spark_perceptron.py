"""Trains Spark's own 784-600-600-10 perceptron on one core, with its default solver and limit.

Takes the folder of MNIST's four files. Prints the seconds of training and the test accuracy.
"""

import gzip
import sys
import time
from pathlib import Path

import numpy as np
from pyspark.ml.classification import MultilayerPerceptronClassifier
from pyspark.ml.linalg import Vectors
from pyspark.sql import DataFrame, SparkSession


def digits(spark: SparkSession, folder: Path, part: str) -> DataFrame:
    images, labels = (
        np.frombuffer(gzip.decompress((folder / name).read_bytes()), np.uint8, offset=header)
        for name, header in [
            (f"{part}-images-idx3-ubyte.gz", 16),
            (f"{part}-labels-idx1-ubyte.gz", 8),
        ]
    )
    rows = [
        (float(label), Vectors.dense(image / 255))
        for label, image in zip(labels, images.reshape(-1, 784), strict=True)
    ]
    return spark.createDataFrame(rows, ["label", "features"]).localCheckpoint()


def main(folder: Path) -> None:
    builder = SparkSession.builder.master("local[1]").config("spark.driver.memory", "6g")
    builder = builder.config("spark.driver.host", "127.0.0.1").config("spark.ui.enabled", "false")
    spark = builder.config("spark.rpc.message.maxSize", 1024).getOrCreate()
    train, test = digits(spark, folder, "train"), digits(spark, folder, "t10k")
    started = time.perf_counter()
    model = MultilayerPerceptronClassifier(layers=[784, 600, 600, 10], seed=0).fit(train)
    seconds = time.perf_counter() - started
    print(seconds, model.transform(test).where("prediction = label").count() / test.count())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
