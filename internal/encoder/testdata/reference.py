"""Runs a model with Python's tokenizers and onnxruntime, on one thread, for the tests to compare with.

    reference.py tokens  FOLDER TEXTS    each text's tokens
    reference.py vectors FOLDER TEXTS    each text's vector, encoded alone
    reference.py time    FOLDER TEXTS    the least seconds of processor time that all take, over three sizes of batch

TEXTS is a JSON list. The output is a JSON list of texts.
"""
import json
import sys
import time

import numpy
import onnxruntime
import tokenizers

task, folder, path = sys.argv[1:]
texts = json.load(open(path, encoding="utf-8"))
tokenizer = tokenizers.Tokenizer.from_file(folder + "/tokenizer.json")
tokenizer.enable_padding()
tokenizer.enable_truncation(128)
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(folder + "/onnx/model_quantized.onnx", options)


def encode(batch):
    encoded = tokenizer.encode_batch(batch)
    ids, mask = numpy.array([e.ids for e in encoded]), numpy.array([e.attention_mask for e in encoded])
    states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": numpy.zeros_like(ids)})[0]
    sums = (states * mask[..., None].astype(numpy.float32)).sum(1)
    return sums / numpy.linalg.norm(sums, axis=1, keepdims=True)


def seconds(size):
    start = time.process_time()
    ordered = sorted(texts, key=len)
    for i in range(0, len(ordered), size):
        encode(ordered[i : i + size])
    return time.process_time() - start


if task == "tokens":
    lines = [json.dumps(tokenizer.encode(text).ids) for text in texts]
elif task == "vectors":
    lines = [json.dumps(encode([text])[0].tolist()) for text in texts]
else:
    lines = [str(min(seconds(size) for size in (2, 8, 32)))]
print(json.dumps(lines))
